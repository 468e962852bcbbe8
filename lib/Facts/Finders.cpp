#include "Facts/Finders.h"

namespace cudatidy {
namespace {

struct Finder {
  Topic Subject;
  void (*Find)(Describer &, Facts &);
  /// Its claims rest on something being absent, which a dropped statement
  /// fakes.
  bool NeedsWholeSource;
  /// It needs to know that the whole block runs the code.
  bool NeedsKernel;
};

constexpr Finder Finders[] = {
    {Topic::Barriers, findBarrierFacts, false, false},
    {Topic::Spins, findSpinFacts, true, false},
    {Topic::GlobalAccesses, findGlobalAccessFacts, false, true},
    {Topic::SharedAccesses, findSharedAccessFacts, false, false},
    {Topic::Branches, findBranchFacts, false, false},
    {Topic::Clocks, findClockFacts, true, false},
    {Topic::Races, findRaceFacts, true, true},
    {Topic::Masks, findMaskFacts, true, false},
};

} // namespace

void findFacts(KernelModel &Model, Topics Wanted, Facts &Into) {
  // Every path traps, as in an instantiation that this architecture lacks.
  if (!llvm::isa<llvm::ReturnInst>(
          Model.Kernel.Function->back().getTerminator()))
    return;
  Describer Source(Model);
  for (const Finder &Each : Finders)
    if (Wanted[std::to_underlying(Each.Subject)] &&
        !(Each.NeedsWholeSource && Model.Kernel.HasErrors) &&
        !(Each.NeedsKernel && !Model.Kernel.IsKernel))
      Each.Find(Source, Into);
}

} // namespace cudatidy
