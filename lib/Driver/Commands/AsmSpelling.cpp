#include "Driver/Commands/AsmSpelling.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// The insides of the strings that make the template of the `asm` whose keyword
/// ends just before \p Text. None if it has no operands. Leaves \p Text at the
/// operands.
SmallVector<StringRef> templateStrings(StringRef &Text) {
  constexpr StringLiteral Blanks = " \t\r\n\\";
  Text = Text.ltrim('_').ltrim(Blanks).ltrim('_');
  Text.consume_front("volatile");
  Text = Text.ltrim('_').ltrim(Blanks);
  if (!Text.consume_front("("))
    return {};
  SmallVector<StringRef> Strings;
  while ((Text = Text.ltrim(Blanks)).consume_front("\"")) {
    Strings.push_back(Text.take_front(Text.find_first_of("\"\n")));
    Text = Text.substr(Strings.back().size() + 1);
  }
  return Text.starts_with(":") ? Strings : SmallVector<StringRef>();
}

/// Each new character takes the place of one that PTX does not need.
std::string withDoubledPercents(std::string Text) {
  for (size_t At = 0; (At = Text.find('%', At)) != std::string::npos; At += 2) {
    if (At + 2 >= Text.size() || !isAlpha(Text[At + 1]) ||
        !isAlpha(Text[At + 2]))
      continue;
    size_t Spare = Text.rfind(", ");
    Spare = Spare != std::string::npos ? Spare + 1 : Text.rfind(';');
    if (Spare == std::string::npos)
      break;
    Text.erase(Spare, 1);
    At -= Spare < At;
    Text.insert(At, "%");
  }
  return Text;
}

} // namespace

std::optional<std::string> respellAsm(StringRef Source) {
  std::optional<std::string> Result;
  auto Replace = [&](StringRef Old, StringRef New) {
    if (Old == New)
      return;
    if (!Result)
      Result = Source.str();
    Result->replace(Old.data() - Source.data(), Old.size(), New);
  };
  for (StringRef Rest = Source; !(Rest = Rest.split("asm").second).empty();) {
    const SmallVector<StringRef> Strings = templateStrings(Rest);
    for (const StringRef Old : Strings)
      Replace(Old, withDoubledPercents(Old.str()));
    if (Strings.empty())
      continue;
    // In a macro no semicolon need follow, so the statement's bracket ends it.
    for (int Depth = 1; Depth > 0 && !Rest.empty(); Rest = Rest.drop_front()) {
      Depth += (Rest.front() == '(') - (Rest.front() == ')');
      if (Depth == 1 && Rest.starts_with(") \""))
        Replace(Rest.substr(1, 1), ",");
    }
  }
  return Result;
}

} // namespace cudatidy
