#include "Report/StoredFormat.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Our files nest 7 deep. LLVM's parser recurses with no limit of its own.
constexpr int MaxNesting = 100;

bool nestsTooDeeply(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else if (C == ']' || C == '}')
      --Depth;
    else if ((C == '[' || C == '{') && ++Depth > MaxNesting)
      return true;
  }
  return false;
}

} // namespace

Error StoredFormat::read(MemoryBufferRef File, Decoder Decode) const {
  auto Fail = [&](const Twine &Why) {
    return createFileError(File.getBufferIdentifier(), createStringError(Why));
  };
  auto Damaged = [&](const Twine &Why) {
    return Fail("damaged, or not a " + Noun + ": " + Why);
  };
  StringRef Text = File.getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  if (Text.contains("\n<<<<<<< ") || Text.starts_with("<<<<<<< "))
    return Fail("this " + Noun + " has an unresolved merge conflict");
  if (nestsTooDeeply(Text))
    return Damaged("it nests too deeply");
  Expected<json::Value> Value = json::parse(Text);
  if (!Value)
    return Damaged(toString(Value.takeError()));
  const json::Object *Top = Value->getAsObject();
  if (!Top || Top->getString("format") != Name)
    return Fail("not a " + Noun + ": its \"format\" is not \"" + Name + "\"");
  int64_t Found = Top->getInteger("version").value_or(0);
  if (Found > Version)
    return Fail("this " + Noun + " is version " + Twine(Found) +
                ", from a newer cuda-tidy; this one reads version " +
                Twine(Version));
  if (Found != Version)
    return Damaged("it has no valid \"version\"");
  json::Path::Root Root;
  if (!Decode(*Value, Root))
    return Damaged(toString(Root.getError()));
  return Error::success();
}

void StoredFormat::write(const json::Object &Members, raw_ostream &Out) const {
  Out << "{\n  \"format\": \"" << Name << "\",\n  \"version\": " << Version;
  for (const auto *Member : json::sortedElements(Members)) {
    Out << ",\n  \"" << Member->first << "\": ";
    const json::Array *List = Member->second.getAsArray();
    if (!List || List->empty()) {
      Out << Member->second;
      continue;
    }
    Out << "[\n    ";
    interleave(*List, Out, ",\n    ");
    Out << "\n  ]";
  }
  Out << "\n}\n";
}

} // namespace cudatidy
