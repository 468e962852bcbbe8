#include "Report/Catalogue.h"
#include "Report/Fingerprint.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JSONMembers.h"

using namespace llvm;

namespace cudatidy {
namespace {

json::Object issue(StringRef Check, StringRef Severity, const Position &Where,
                   StringRef Description, std::string Fingerprint) {
  return json::Object{
      {"type", "issue"},
      {"check_name", asUnicode(Check)},
      {"description", asUnicode(Description)},
      {"severity", Severity},
      {"fingerprint", std::move(Fingerprint)},
      {"location",
       json::Object{
           {"path", asUnicode(Where.File)},
           {"lines", json::Object{{"begin", std::max(Where.Line, 1U)}}}}}};
}

StringRef severityOf(const Finding &Found) {
  if (Found.IsError)
    return "critical";
  return isCorrectnessCheck(Found.Check) ? "major" : "minor";
}

} // namespace

void writeGitLab(const Report &All, raw_ostream &Out) {
  Fingerprints Names;
  json::OStream JSON(Out, /*IndentSize=*/2);
  JSON.array([&] {
    for (const Finding &Found : All.Findings)
      JSON.value(issue(Found.Check, severityOf(Found), Found.Where,
                       Found.Message, Names.of(Found)));
    for (const Gap &Each : summariseCoverage(All).Gaps)
      JSON.value(issue(CoverageRule, "info", Each.Where, Each.message(),
                       Names.next({Each.Where.File, Each.Subject})));
  });
  Out << '\n';
}

} // namespace cudatidy
