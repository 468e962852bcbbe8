#include "Report/Catalogue.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JSONMembers.h"
#include "Report/Printable.h"
#include "Report/Priority.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// The runner cuts a message at 4,096 characters, and the page shows only the
/// first 10 annotations of each level in a step.
constexpr size_t MaxMessageBytes = 4000;
constexpr size_t ShownPerLevel = 10;

std::string escaped(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : asUnicode(Text)) {
    if (Special.contains(C))
      Result += "%" + toHex(StringRef(&C, 1));
    else
      Result += C;
  }
  return Result;
}

void annotate(const Report &All, StringRef Level, const Position &Where,
              StringRef Title, std::string Message, raw_ostream &Out) {
  constexpr StringLiteral InProperty = "%\r\n:,", InMessage = "%\r\n";
  Out << "::" << Level << ' ';
  if (!Where.File.empty())
    Out << "file=" << escaped(Where.File, InProperty) << ',';
  if (Where.Line > 0)
    Out << "line=" << Where.Line
        << ",col=" << All.textColumn(Where.File, Where.Line, Where.Column)
        << ',';
  if (Message.size() > MaxMessageBytes)
    Message = Message.substr(0, MaxMessageBytes) + "...";
  Out << "title=" << escaped(Title, InProperty)
      << "::" << escaped(Message, InMessage) << '\n';
}

StringRef levelOf(const Finding &Found) {
  return Found.IsError || isCorrectnessCheck(Found.Check) ? "error" : "warning";
}

} // namespace

void writeGitHub(const Report &All, raw_ostream &Out) {
  std::vector<Gap> Gaps = summariseCoverage(All).Gaps;
  size_t Errors = count_if(All.Findings, [](const Finding &Found) {
    return levelOf(Found) == "error";
  });
  if (std::max({Errors, All.Findings.size() - Errors,
                Gaps.size() + All.Remarks.size()}) > ShownPerLevel)
    annotate(All, "notice", {}, "cuda-tidy",
             counted(All.Findings.size(), "finding") + " and " +
                 counted(Gaps.size(), "coverage gap") +
                 ". GitHub shows only the first few; the step's log has all.",
             Out);
  for (const Finding *Found : byPriority(All)) {
    std::string Message = printable(Found->Message);
    for (const Note &Each : Found->Notes)
      Message += "\n" +
                 (Each.Where.File.empty() ? "" : describe(Each.Where) + ": ") +
                 "note: " + printable(Each.Message);
    // The log shows the message alone, without the annotation's place.
    Message += "\nat " + describe(Found->Where);
    annotate(All, levelOf(*Found), Found->Where, Found->Check,
             std::move(Message), Out);
  }
  for (const Gap &Each : Gaps)
    annotate(All, "notice", Each.Where, CoverageRule,
             describe(Each.Where) + ": " + printable(Each.message()), Out);
  for (const std::string &Remark : All.Remarks)
    annotate(All, "notice", {}, "cuda-tidy", printable(Remark), Out);
}

} // namespace cudatidy
