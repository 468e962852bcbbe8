// A unit's first parse, and its second tries.

#include "Driver/Commands/Paths.h"
#include "Driver/UnitAnalysis.h"

using namespace llvm;

namespace cudatidy {
namespace {

bool isBetter(const Attempt &New, const Attempt &Old) {
  // One more source may lack a body in its turn, and one keyword uncover the
  // next.
  if (std::tie(New.Gaps, New.Errors) == std::tie(Old.Gaps, Old.Errors))
    return New.MissingBodies != Old.MissingBodies ||
           New.Unmarked != Old.Unmarked;
  return std::tie(New.Gaps, New.Errors) < std::tie(Old.Gaps, Old.Errors);
}

/// A file that only lent its definitions speaks for its own kernels when it is
/// analysed itself.
void dropKernelsOf(StringRef Lender, UnitResult &Result) {
  std::vector<KernelResult> &Roots = Result.Outcome.Kernels;
  erase_if(Result.Findings, [&](const Finding &Found) {
    return any_of(Roots, [&](const KernelResult &Root) {
      return Root.Where.File == Lender && Root.Name == Found.Kernel;
    });
  });
  erase_if(Roots,
           [&](const KernelResult &Root) { return Root.Where.File == Lender; });
}

} // namespace

void analyseUnit(const Unit &Work, const Preamble *Base,
                 std::vector<std::string> SharedInputs, AnalysisOptions Options,
                 const IntrusiveRefCntPtr<vfs::FileSystem> &Disk,
                 raw_ostream &Out) {
  // Each parse stays in memory until the worker ends.
  constexpr size_t MaxParses = 5;
  Attempt Best = attemptUnit(Work, Base, Options, Disk);
  Dependencies Inputs = Best.Inputs;
  UnitResult &Result = Best.Result;
  std::vector<std::string> Changes;
  for (size_t Parses = 1, Tried = 0;
       Tried < Best.Amendments.size() && Parses < MaxParses; ++Parses) {
    const Amendment Next = Best.Amendments[Tried++];
    Attempt Again = attemptUnit(Next.Amended, nullptr, Options, Disk);
    Inputs.addAll(Again.Inputs);
    if (!isBetter(Again, Best))
      continue;
    Best = std::move(Again);
    Tried = 0;
    if (!Next.Change.empty() && !is_contained(Changes, Next.Change))
      Changes.push_back(Next.Change);
    for (const std::string &Lender :
         drop_begin(Next.Amended.Flags.ForcedIncludes,
                    Work.Flags.ForcedIncludes.size()))
      dropKernelsOf(realPath(*Disk, Lender), Result);
  }
  if (std::string &Reason = Result.Outcome.Reason; !Changes.empty())
    Reason +=
        (Reason.empty() ? "parsed " : "; parsed ") + join(Changes, " and ");
  Result.SharedInputs = std::move(SharedInputs);
  Product::write(Out, Result, Inputs);
}

} // namespace cudatidy
