#include "Report/JSONMembers.h"
#include "llvm/ADT/StringExtras.h"
#include <limits>

using namespace llvm;

namespace cudatidy {

std::string asUnicode(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

void putText(json::Object &Object, StringRef Key, StringRef Text) {
  Object[Key] = asUnicode(Text);
  if (!json::isUTF8(Text))
    Object[(Key + "Hex").str()] = toHex(Text);
}

bool MemberReader::text(StringLiteral Key, std::string &Out) {
  if (!map(Key, Out))
    return false;
  auto Hex = Object->getString((Key + "Hex").str());
  return !Hex || tryGetFromHex(*Hex, Out) ||
         fail(Key, "expected hexadecimal bytes");
}

bool MemberReader::optionalText(StringLiteral Key, std::string &Out) {
  return !Object->get(Key) || text(Key, Out);
}

bool MemberReader::count(StringLiteral Key, unsigned &Out) {
  int64_t Number = 0;
  if (!map(Key, Number))
    return false;
  if (Number < 0 || Number > std::numeric_limits<int32_t>::max())
    return fail(Key, "number out of range");
  Out = Number;
  return true;
}

bool MemberReader::position(Position &Out) {
  return text("file", Out.File) && count("line", Out.Line) &&
         count("column", Out.Column);
}

bool MemberReader::optionalObject(StringLiteral Key, json::Object &Out) {
  const json::Value *Member = Object->get(Key);
  if (!Member)
    return true;
  if (!Member->getAsObject())
    return fail(Key, "expected object");
  Out = *Member->getAsObject();
  return true;
}

bool MemberReader::fail(StringLiteral Key, StringLiteral Why) {
  Path.field(Key).report(Why);
  return false;
}

} // namespace cudatidy
