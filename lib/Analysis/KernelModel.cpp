#include "Analysis/KernelModel.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Shapes that agree with what is known, with whole warps along x where that is
/// free.
SmallVector<BlockShape, 3> candidateShapes(const Launch &Start,
                                           std::array<bool, 3> UsedAxes) {
  BlockShape Known;
  std::array<bool, 3> IsFree = {};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Known.Size[Axis] = std::max(Start.Block[Axis], 1U);
    IsFree[Axis] = !Start.Block[Axis] && (UsedAxes[Axis] || Axis == 0);
  }
  const unsigned Room = std::max(
      (Start.MaxThreads ? Start.MaxThreads : MaxBlockThreads) / Known.threads(),
      1U);
  SmallVector<unsigned, 3> Widths = {256, 64, 1024};
  if (!IsFree[0])
    Widths = {1};
  else if (IsFree[1] || IsFree[2])
    Widths = {32, 256};
  else if (Start.MaxThreads)
    Widths = {Room};

  SmallVector<BlockShape, 3> Shapes;
  for (unsigned Width : Widths) {
    BlockShape Shape = Known;
    if (Width > Room)
      Width = Room < WarpSize ? Room : alignDown(Room, WarpSize);
    Shape.Size[0] *= Width;
    unsigned Rest = Room / Width;
    if (IsFree[1])
      Rest /= Shape.Size[1] =
          IsFree[2] ? std::min(Rest, Rest > 4 ? 8U : 2U) : Rest;
    if (IsFree[2])
      Shape.Size[2] = std::min(Rest, 64U);
    if (!is_contained(Shapes, Shape))
      Shapes.push_back(Shape);
  }
  return Shapes;
}

} // namespace

KernelModel::KernelModel(const LoweredKernel &Kernel, const Launch &Start,
                         ShapeCache &Cache)
    : Kernel(Kernel), Start(Start), Cache(Cache), Flow(Kernel),
      Origins(Kernel) {
  bool Synchronizes = false;
  for (const BasicBlock *Block : Flow.order())
    for (const Instruction &Inst : *Block)
      if (const Site *Origin =
              Inst.hasMetadata() ? Kernel.site(&Inst) : nullptr) {
        Operations.push_back(&Inst);
        Synchronizes |= isBlockBarrier(Origin->What.Kind);
        if (Origin->What.Kind == Op::ThreadIdx)
          UsedAxes[Origin->What.Axis] = true;
      }
  for (const BlockShape &Shape : candidateShapes(Start, UsedAxes)) {
    Shapes.push_back(&Evaluators.emplace_back(
        Kernel, Start, Flow, Cache.of(Shape), LaneEvaluator::Assumptions()));
    // Only a barrier makes it matter how whole warps differ.
    if (!Synchronizes)
      break;
  }
  Dependences.emplace(Kernel, Flow, Origins, Shapes, isShapeAssumed());
}

bool KernelModel::isDecided(LaneEvaluator &Lanes, ArrayRef<Guard> Guards,
                            const BranchInst *Except) const {
  return all_of(Guards, [&](const Guard &Each) {
    return Each.Branch == Except || dependence().of(Each).isUniform() ||
           Lanes.truth(Each.Branch->getCondition()).isKnown();
  });
}

LaneEvaluator &KernelModel::typicalLanes() {
  const auto IsShared = [this](const Symbol &Each) {
    return dependence().of(Each).InWarp == Varies::No;
  };
  if (!Typical)
    Typical = &Evaluators.emplace_back(
        Kernel, Start, Flow, lanes().Forms.Threads,
        LaneEvaluator::Assumptions{.Typical = IsShared});
  return *Typical;
}

} // namespace cudatidy
