#include "Report/SourceText.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {

SourceText::SourceText(std::string Contents) : Bytes(std::move(Contents)) {
  LineStarts.push_back(bytes().starts_with("\xEF\xBB\xBF") ? 3 : 0);
  for (size_t I = 0; I < Bytes.size(); ++I)
    if (Bytes[I] == '\n' || (Bytes[I] == '\r' && Bytes[I + 1] != '\n'))
      LineStarts.push_back(I + 1);
}

StringRef SourceText::line(unsigned Number) const {
  if (Number == 0 || Number > lineCount())
    return {};
  size_t End = Number < lineCount() ? LineStarts[Number] : Bytes.size();
  return bytes().slice(LineStarts[Number - 1], End).rtrim("\r\n");
}

unsigned SourceText::offsetOf(unsigned Line, unsigned Column) const {
  return LineStarts[std::clamp(Line, 1U, lineCount()) - 1] +
         std::max(Column, 1U) - 1;
}

std::pair<unsigned, unsigned> SourceText::lineAndColumn(unsigned Offset) const {
  Offset = std::max(Offset, LineStarts.front());
  unsigned Line = upper_bound(LineStarts, Offset) - LineStarts.begin();
  return {Line, Offset - LineStarts[Line - 1] + 1};
}

std::string SourceText::withLineEndsAt(unsigned Offset, StringRef Text) const {
  if (lineCount() == 1)
    return Text.str();
  unsigned Line = std::min(lineAndColumn(Offset).first, lineCount() - 1);
  StringRef LineEnd =
      bytes().slice(LineStarts[Line - 1] + line(Line).size(), LineStarts[Line]);
  std::string Result;
  while (!Text.empty()) {
    if (Text.consume_front("\r\n") || Text.consume_front("\n")) {
      Result += LineEnd;
    } else {
      Result += Text.front();
      Text = Text.drop_front();
    }
  }
  return Result;
}

} // namespace cudatidy
