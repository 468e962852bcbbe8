#include "Report/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudatidy {

std::string printable(StringRef Text) {
  std::string Result;
  for (const UTF8 *Next = Text.bytes_begin(); Next != Text.bytes_end();) {
    const UTF8 *First = Next;
    UTF32 Character = 0;
    if (isPrint(*Next)) {
      Result += *Next++;
    } else if (convertUTF8Sequence(&Next, Text.bytes_end(), &Character,
                                   strictConversion) != conversionOK) {
      Result += "<" + toHex(ArrayRef(*First)) + ">";
      Next = First + 1;
    } else if (sys::unicode::isPrintable(Character)) {
      Result.append(First, Next);
    } else {
      Result += "<U+" +
                utohexstr(Character, /*LowerCase=*/false,
                          Character > 0xFFFF ? 0 : 4) +
                ">";
    }
  }
  return Result;
}

std::string describe(const Position &Where) {
  std::string Text = printable(Where.File);
  if (Where.Line > 0)
    Text += ":" + utostr(Where.Line) + ":" + utostr(Where.Column);
  return Text;
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace cudatidy
