#include "Facts/WarpAccess.h"

using namespace llvm;

namespace cudatidy {

WarpAccess::WarpAccess(const IndexForm &Address, const ThreadSet &Active,
                       const FormAlgebra &Forms,
                       const ThreadDependence &Dependences) {
  constexpr int64_t LargeStride = 1024;
  constexpr int64_t BaseAlignment = BankCount * BankBytes;
  for (unsigned Each = 0; Each < Forms.Threads.shape().warps() && Lanes != ~0U;
       ++Each)
    if (popcount(Active.lanes(Each)) > popcount(Lanes))
      Lanes = Active.lanes(Warp = Each);
  if (!Lanes)
    return;
  const unsigned FirstThread = Warp * WarpSize;
  forEachLane(Lanes, [&](unsigned Lane) {
    Offsets[Lane] = Address.Base.at(FirstThread + Lane);
  });
  for (const Term &Each : Address.Terms) {
    if (Forms.anySymbol({{}, Each}, [&](const Symbol &Part) {
          return Dependences.of(Part).InWarp != Varies::No;
        })) {
      Scattered = &Each;
      continue;
    }
    if (Each.Coefficient.isConstant())
      continue;
    const int64_t First = Each.Coefficient.at(FirstThread + countr_zero(Lanes));
    forEachLane(Lanes, [&](unsigned Lane) {
      if (const int64_t Distance =
              Each.Coefficient.at(FirstThread + Lane) - First) {
        Offsets[Lane] += static_cast<uint64_t>(Distance) * LargeStride;
        RunTimeStride = &Each;
      }
    });
  }
  int64_t Lowest = INT64_MAX;
  forEachLane(Lanes,
              [&](unsigned Lane) { Lowest = std::min(Lowest, Offsets[Lane]); });
  forEachLane(Lanes,
              [&](unsigned Lane) { Offsets[Lane] -= Lowest & -BaseAlignment; });
}

std::optional<int64_t> WarpAccess::stride() const {
  SmallVector<int64_t, WarpSize> Distances;
  forEachLane(Lanes & (Lanes >> 1), [&](unsigned Lane) {
    Distances.push_back(Offsets[Lane + 1] - Offsets[Lane]);
  });
  if (RunTimeStride || Scattered || Distances.empty() || !all_equal(Distances))
    return std::nullopt;
  return Distances.front();
}

void WarpAccess::describe(Describer &Source, const Instruction &Access,
                          AccessFact &Into) const {
  Into.Text = Source.text(Source.positionOf(Access).Node);
  Into.IsStore = isa<StoreInst>(Access);
  Into.IsSizeAssumed = Source.Model.site(Access).SizeAssumed;
  Into.Stride = stride();
  forEachLane(Lanes,
              [&](unsigned Lane) { Into.LaneOffsets[Lane] = Offsets[Lane]; });
  Into.Cause = Source.explain(addressOf(Access), CauseLink::Address, Into.Loc);
}

bool mayBeSparse(KernelModel &Model, const BasicBlock *Block) {
  LaneEvaluator &Lanes = Model.typicalLanes();
  return any_of(Model.Flow.guards(Block), [&](const Guard &Each) {
    const Value *Condition = Each.Branch->getCondition();
    const Varies How = Model.dependence().of(Each).InWarp;
    if (How == Varies::No || Lanes.truth(Condition).isKnown())
      return false;
    const std::optional<Comparison> Test = Lanes.comparison(Condition);
    if (How == Varies::Unknown && (!Test || Model.Kernel.HasErrors))
      return true;
    if (!Test || !Test->IsEquality)
      return false;
    const bool IsOnData = Test->Difference.Base.isConstant() &&
                          !Model.dependence().of(Each).IsDirect &&
                          How == Varies::Yes;
    return !IsOnData && (Each.Side == 0) != Test->IsNegated;
  });
}

} // namespace cudatidy
