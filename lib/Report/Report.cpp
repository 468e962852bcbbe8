#include "Report/Report.h"
#include "Report/CanonicalOrder.h"
#include "Report/Catalogue.h"
#include "Report/Fingerprint.h"
#include "Report/JSONMembers.h"
#include "Report/SourceText.h"
#include "Report/Statements.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Generated files can be one huge line. Clang shows none past this either.
constexpr size_t MaxLineBytes = 4096;
constexpr size_t MaxAnchorBytes = 100;
/// A note this near its finding is shown with the lines between them.
constexpr unsigned NearbyLines = 12;

class ReportBuilder {
public:
  ReportBuilder(const Project &Home, const FileContents &Overrides)
      : Home(Home), Overrides(Overrides) {}

  void complete(Finding &Found, Excerpts &Sources) {
    localise(Found.Where);
    localise(Found.Fix);
    Found.Message = Home.withoutRoot(Found.Message);
    Found.Kernel = Home.withoutRoot(Found.Kernel);
    for (Note &Each : Found.Notes) {
      localise(Each.Where);
      localise(Each.Fix);
      Each.Message = Home.withoutRoot(Each.Message);
    }
    Found.Identity = anchorOf(Found);
    for (const LineRange &Range : linesToShow(Found)) {
      const SourceText &Text = fileAt(Range.File).Text;
      unsigned Last = std::min(Range.Last, Text.lineCount());
      // What follows the last line end is not a line.
      Last -= Last == Text.lineCount() && Text.line(Last).empty();
      for (unsigned Line = Range.First; Line <= Last; ++Line)
        Sources[Range.File].try_emplace(
            Line, Text.line(Line).take_front(MaxLineBytes));
    }
  }

  void complete(FileResult &File) const {
    File.File = Home.relative(File.File);
    File.Reason = Home.withoutRoot(File.Reason);
    for (KernelResult &Kernel : File.Kernels) {
      localise(Kernel.Where);
      Kernel.Name = Home.withoutRoot(Kernel.Name);
      Kernel.Reason = Home.withoutRoot(Kernel.Reason);
    }
  }

private:
  struct Source {
    SourceText Text;
    std::optional<Statements> Cut;
  };

  std::string contentsOf(const std::string &Path) const {
    if (auto Override = Overrides.find(Path); Override != Overrides.end())
      return Override->second.value_or("");
    auto Buffer = MemoryBuffer::getFile(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }

  Source &fileAt(const std::string &Path) {
    auto Known = Files.find(Path);
    if (Known == Files.end())
      Known = Files
                  .emplace(Path,
                           Source{SourceText(contentsOf(Home.absolute(Path)))})
                  .first;
    return Known->second;
  }

  void localise(Position &Where) const {
    Where.File = Home.relative(Where.File);
  }

  void localise(std::vector<Edit> &Fix) {
    for (Edit &Change : Fix) {
      Change.File = Home.relative(Change.File);
      const SourceText &Text = fileAt(Change.File).Text;
      std::tie(Change.Line, Change.Column) = Text.lineAndColumn(Change.Offset);
      std::tie(Change.EndLine, Change.EndColumn) =
          Text.lineAndColumn(Change.Offset + Change.Length);
      Change.Text = Text.withLineEndsAt(Change.Offset, Change.Text);
    }
  }

  Statements::Spot spotAt(const Position &Where) {
    Source &File = fileAt(Where.File);
    if (!File.Cut)
      File.Cut.emplace(File.Text.bytes());
    return File.Cut->at(File.Text.offsetOf(Where.Line, Where.Column));
  }

  Anchor anchorOf(const Finding &Found) {
    Statements::Spot Spot = spotAt(Found.Where);
    // One barrier reads like another. What makes it this fault is its
    // condition, at which the first note points.
    StringRef Cause;
    if (isCorrectnessCheck(Found.Check) && !Found.Notes.empty())
      Cause = spotAt(Found.Notes.front().Where).Code;
    return {
        asUnicode(Spot.Function),
        asUnicode(Spot.Code.take_front(MaxAnchorBytes)),
        hashOf({Spot.Function, Spot.Code, std::to_string(Spot.Index), Cause}),
        hashOf({Spot.Before, Spot.After}).substr(0, 8)};
  }

  const Project &Home;
  const FileContents &Overrides;
  std::map<std::string, Source> Files;
};

} // namespace

const std::string *Report::lineAt(const std::string &File,
                                  unsigned Line) const {
  auto Lines = Sources.find(File);
  if (Lines == Sources.end())
    return nullptr;
  auto Text = Lines->second.find(Line);
  return Text == Lines->second.end() ? nullptr : &Text->second;
}

unsigned Report::textColumn(const std::string &File, unsigned Line,
                            unsigned Column) const {
  const std::string *Text = lineAt(File, Line);
  if (!Text || Column <= 1)
    return std::max(Column, 1U);
  StringRef Before = StringRef(*Text).take_front(Column - 1);
  unsigned Result = Column - Before.size();
  for (unsigned char Byte : asUnicode(Before))
    Result += ((Byte & 0xC0) != 0x80) + (Byte >= 0xF0);
  return Result;
}

Report buildReport(Results All, const Project &Home,
                   const FileContents &Overrides) {
  Report Result{std::move(All), {}};
  ReportBuilder Builder(Home, Overrides);
  for (Finding &Found : Result.Findings)
    Builder.complete(Found, Result.Sources);
  for (FileResult &File : Result.Files)
    Builder.complete(File);
  for (std::string &Remark : Result.Remarks)
    Remark = Home.withoutRoot(Remark);
  putInCanonicalOrder(Result);
  return Result;
}

std::vector<LineRange> linesToShow(const Finding &Found) {
  std::vector<LineRange> Ranges;
  auto Add = [&](const Position &Where, unsigned Before, unsigned After) {
    if (Where.Line > 0)
      Ranges.push_back({Where.File, std::max(Where.Line, Before + 1) - Before,
                        Where.Line + After});
  };
  auto AddFix = [&](const std::vector<Edit> &Fix) {
    for (const Edit &Change : Fix) {
      Add({Change.File, Change.Line}, 0, 0);
      Add({Change.File, Change.EndLine}, 0, 0);
    }
  };
  const Position &Own = Found.Where;
  Add(Own, 3, 2);
  AddFix(Found.Fix);
  for (const Note &Each : Found.Notes) {
    bool IsJustAbove = Each.Where.File == Own.File &&
                       Own.Line - Each.Where.Line <= NearbyLines;
    Add(Each.Where, 0, IsJustAbove ? Own.Line - Each.Where.Line : 0);
    AddFix(Each.Fix);
  }
  sort(Ranges, [&](const LineRange &A, const LineRange &B) {
    return std::tuple(A.File != Own.File, StringRef(A.File), A.First) <
           std::tuple(B.File != Own.File, StringRef(B.File), B.First);
  });
  std::vector<LineRange> Joined;
  for (LineRange &Next : Ranges) {
    if (!Joined.empty() && Joined.back().File == Next.File &&
        Next.First <= Joined.back().Last + 2)
      Joined.back().Last = std::max(Joined.back().Last, Next.Last);
    else
      Joined.push_back(std::move(Next));
  }
  return Joined;
}

std::vector<Excerpt> shownSource(const Report &All) {
  std::map<std::string, std::map<unsigned, StringRef>> Shown;
  for (const Finding &Found : All.Findings)
    for (const LineRange &Range : linesToShow(Found))
      for (unsigned Line = Range.First; Line <= Range.Last; ++Line)
        if (const std::string *Text = All.lineAt(Range.File, Line))
          Shown[Range.File][Line] = *Text;
  std::vector<Excerpt> Runs;
  for (const auto &[File, Lines] : Shown)
    for (const auto &[Line, Text] : Lines) {
      if (Lines.contains(Line - 1))
        Runs.back().Text += ("\n" + Text).str();
      else
        Runs.push_back({File, Line, Text.str()});
    }
  return Runs;
}

} // namespace cudatidy
