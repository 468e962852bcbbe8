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

namespace {

/// Whether two bounds leave room for a lane or two, as `i < n && i + 3 >= n`
/// does for i = 4 * tid.
bool hasNarrowWindow(LaneEvaluator &Lanes, ArrayRef<Guard> Guards) {
  constexpr size_t MaxGuards = 8;
  // Each is negative for the lanes that pass.
  SmallVector<IndexForm, MaxGuards> Bounds;
  for (const Guard &Each : Guards.take_front(MaxGuards)) {
    const std::optional<Comparison> Test =
        Lanes.comparison(Each.Branch->getCondition());
    if (!Test || Test->IsEquality || Test->Difference.isConcrete() ||
        Test->Difference.Base.isConstant())
      continue;
    const IndexForm Own = Each.Side == 0
                              ? Test->Difference
                              : Lanes.Forms.subtract({{-1}}, Test->Difference);
    if (any_of(Bounds, [&](const IndexForm &Other) {
          const IndexForm Sum = Lanes.Forms.add(Own, Other);
          // A loop's counter only narrows it.
          const int64_t Least = Lanes.Forms.termRange(Sum).Low;
          return Sum.Base.isConstant() && Least > -Interval::Infinity &&
                 -(Sum.Base.Offset + Least) - 1 <= 2 * std::abs(Own.Base.Scale);
        }))
      return true;
    Bounds.push_back(Own);
  }
  return false;
}

} // namespace

bool mayBeSparse(KernelModel &Model, const BasicBlock *Block) {
  LaneEvaluator &Lanes = Model.typicalLanes();
  const SmallVector<Guard, 4> Guards = Model.Flow.guards(Block);
  return hasNarrowWindow(Lanes, Guards) ||
         any_of(Guards, [&](const Guard &Each) {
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

bool isForwarded(KernelModel &Model, const Instruction &Load) {
  constexpr size_t MaxDistance = 128;
  if (!isa<LoadInst>(Load) || Model.site(Load).What.Order != Ordering::Plain)
    return false;
  LaneEvaluator &Lanes = Model.typicalLanes();
  const Origin From = Model.Origins.ofAccess(Load);
  const bool HasNoAlias =
      Model.Kernel.parameterType(From.Root).isRestrictQualified() ||
      From.Space == MemorySpace::Shared;
  for (const Instruction *Earlier :
       reverse(Model.operationsBefore(Load).take_back(MaxDistance))) {
    const Op Kind = Model.Kernel.op(Earlier);
    if (isAccess(Kind) && HasNoAlias &&
        Model.Origins.ofAccess(*Earlier).Root != From.Root)
      continue;
    if (Kind > Op::Store ||
        Model.Kernel.Loops.getLoopFor(Earlier->getParent()) !=
            Model.Kernel.Loops.getLoopFor(Load.getParent()))
      return false;
    if (Kind != Op::Store)
      continue;
    const IndexForm Distance = Lanes.Forms.subtract(
        Lanes.form(addressOf(*Earlier)), Lanes.form(addressOf(Load)));
    if (!Distance.isConstant() || Distance.Base.isZero())
      return Distance.isConstant() &&
             Model.Kernel.Dominators.dominates(Earlier, &Load);
  }
  return false;
}

} // namespace cudatidy
