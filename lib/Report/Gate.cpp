#include "Report/Gate.h"
#include "Report/Catalogue.h"
#include "Report/Gaps.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

static bool matches(const GlobPattern &Pattern, StringRef Name) {
  const CheckInfo *Check = findCheck(Name);
  return Pattern.match(Name) || (Check && Pattern.match(nameOf(Check->Kind)));
}

Expected<Gate> Gate::create(StringRef FailOn, bool AllowGaps) {
  Gate Result;
  Result.AllowGaps = AllowGaps;
  // A list that only takes away starts from every check.
  SmallVector<StringRef> Globs(FailOn.ltrim().starts_with("-") ? 1 : 0, "*");
  FailOn.split(Globs, ',');
  for (StringRef Glob : Globs) {
    Glob = Glob.trim();
    if (Glob == "none")
      Glob = "-*";
    bool Fails = !Glob.consume_front("-");
    std::optional<GlobPattern> Pattern =
        expectedToOptional(GlobPattern::create(Glob));
    if (!Pattern || none_of(allChecks(), [&](const CheckInfo &Check) {
          return matches(*Pattern, Check.Name);
        }))
      return createStringError("--fail-on: '" + Glob +
                               "' matches no check; see --list-checks");
    Result.Rules.push_back({std::move(*Pattern), Fails});
  }
  return Result;
}

bool Gate::fails(StringRef Check) const {
  for (const Rule &Each : reverse(Rules))
    if (matches(Each.Pattern, Check))
      return Each.Fails;
  return false;
}

ExitStatus Gate::judge(const Results &All) const {
  if (any_of(All.Findings, [&](const Finding &Found) {
        return Found.IsError || fails(Found.Check);
      }))
    return ExitFindings;
  return AllowGaps || summariseCoverage(All).Gaps.empty() ? ExitClean
                                                          : ExitIncomplete;
}

} // namespace cudatidy
