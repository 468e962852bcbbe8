#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr unsigned TabStop = 8;

unsigned widthOf(StringRef Printable) {
  return std::max(sys::unicode::columnWidthUTF8(Printable), 0);
}

std::string displayed(StringRef Line) {
  std::string Result;
  ListSeparator Tab("\t");
  for (StringRef Part : split(Line, '\t')) {
    if (!StringRef(Tab).empty())
      Result.append(TabStop - widthOf(Result) % TabStop, ' ');
    Result += printable(Part);
  }
  return Result;
}

unsigned screenColumn(StringRef Line, unsigned Column) {
  return widthOf(displayed(Line.take_front(std::max(Column, 1U) - 1)));
}

class TextWriter {
public:
  TextWriter(const Report &All, const Project &Home, const Project &Working,
             raw_ostream &Out)
      : All(All), Home(Home), Working(Working), Out(Out) {}

  void write(const Finding &Found) {
    if (Found.IsError)
      heading(Found.Where, "error", raw_ostream::RED,
              Found.Message + " [" + Found.Check + ",-warnings-as-errors]");
    else
      heading(Found.Where, "warning", raw_ostream::MAGENTA,
              Found.Message + " [" + Found.Check + "]");
    source(Found.Where, Found.Fix);
    const Position *Previous = &Found.Where;
    for (const Note &Each : Found.Notes) {
      heading(Each.Where, "note", raw_ostream::CYAN, Each.Message);
      if (Each.Where != *Previous || !Each.Fix.empty())
        source(Each.Where, Each.Fix);
      Previous = &Each.Where;
    }
  }

  void write(const Gap &Each) {
    heading(Each.Where, "remark", raw_ostream::BLUE,
            Each.message() + " [" + CoverageRule.str() + "]");
  }

private:
  void heading(Position Where, StringRef Level, raw_ostream::Colors Colour,
               StringRef Message) {
    Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
    Where.File = Working.relative(Home.absolute(Where.File));
    if (!Where.File.empty())
      Out << describe(Where) << ": ";
    Out.changeColor(Colour, /*Bold=*/true) << Level << ": ";
    Out.resetColor();
    if (Level != "note")
      Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
    Out << printable(Message);
    Out.resetColor() << '\n';
  }

  void source(const Position &Where, const std::vector<Edit> &Fix) {
    const std::string *Line = All.lineAt(Where.File, Where.Line);
    if (!Line || Where.Column > Line->size() + 1)
      return;
    std::string Marks, Hints;
    auto Mark = [&](unsigned First, unsigned End, char With) {
      Marks.resize(std::max<size_t>(Marks.size(), End), ' ');
      for (unsigned I = First; I < End; ++I)
        Marks[I] = With;
    };
    for (const Edit &Change : Fix) {
      if (Change.File != Where.File || Change.Line != Where.Line ||
          Change.EndLine != Where.Line ||
          StringRef(Change.Text).find_first_of("\r\n") != StringRef::npos)
        continue;
      unsigned First = screenColumn(*Line, Change.Column);
      Mark(First, screenColumn(*Line, Change.EndColumn), '~');
      Hints.resize(std::max<size_t>(Hints.size() + !Hints.empty(), First), ' ');
      Hints += printable(Change.Text);
    }
    unsigned Caret = screenColumn(*Line, Where.Column);
    Mark(Caret, Caret + 1, '^');

    unsigned Gutter = std::max<size_t>(utostr(Where.Line).size() + 1, 5);
    Out << format_decimal(Where.Line, Gutter) << " | " << displayed(*Line)
        << '\n';
    for (StringRef Below :
         {StringRef(Marks).rtrim(), StringRef(Hints).rtrim()}) {
      if (Below.empty())
        continue;
      Out.indent(Gutter) << " | ";
      Out.changeColor(raw_ostream::GREEN, /*Bold=*/true) << Below;
      Out.resetColor() << '\n';
    }
  }

  const Report &All;
  const Project &Home, &Working;
  raw_ostream &Out;
};

} // namespace

void writeText(const Report &All, const Project &Home, const Project &Working,
               raw_ostream &Out) {
  TextWriter Writer(All, Home, Working, Out);
  for (const Finding &Found : All.Findings)
    Writer.write(Found);
  for (const Gap &Each : summariseCoverage(All).Gaps)
    Writer.write(Each);
}

} // namespace cudatidy
