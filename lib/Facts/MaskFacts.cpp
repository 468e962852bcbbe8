// Warp primitives whose mask does not match the lanes that run them.

#include "Analysis/BlockSimulator.h"
#include "Facts/Finders.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Collects the distances that one shuffle is given, round after round.
struct Distances : BlockSimulator::Observer {
  Distances(KernelModel &Model, const Instruction &Shuffle)
      : Simulator(Model, Model.lanes().shape(), &Shuffle) {
    if (const IndexForm Fixed = Model.lanes().form(Shuffle.getOperand(2));
        Fixed.isConcrete())
      Found.push_back(Fixed.Base);
    else
      Simulator.run(*this);
  }
  bool execute(const Instruction &Shuffle, const Presence &) override {
    if (const IndexForm Distance = Simulator.form(Shuffle.getOperand(2));
        Distance.isConcrete() && !is_contained(Found, Distance.Base))
      Found.push_back(Distance.Base);
    return true;
  }

  BlockSimulator Simulator;
  SmallVector<ThreadFn, 5> Found;
};

/// The lane that Lane reads from; itself where the hardware clamps.
unsigned sourceLane(Op Kind, unsigned Lane, int64_t Distance, unsigned Width) {
  const unsigned First = Lane & ~(Width - 1);
  int64_t Source = First + (Distance & (Width - 1));
  if (Kind != Op::ShuffleIndex)
    Source = Kind == Op::ShuffleXor  ? Lane ^ Distance
             : Kind == Op::ShuffleUp ? Lane - Distance
                                     : Lane + Distance;
  return Source >= First && Source < First + Width ? Source : Lane;
}

class MaskExaminer {
public:
  MaskExaminer(Describer &Source, const Instruction &Call)
      : Source(Source), Model(Source.Model), Lanes(Model.lanes()), Call(Call),
        Kind(Model.Kernel.op(&Call)), Present(Lanes.reach(Call.getParent())) {}

  std::optional<MaskFact> examine() {
    bool PicksWarps = false;
    for (const Guard &Each : Model.Flow.guards(Call.getParent())) {
      const Dependence Varying = Model.dependence().of(Each);
      const Varies How = Varying.InWarp;
      PicksWarps |= How == Varies::No && Varying.splitsBlock() &&
                    Varying.IsDirect &&
                    !Lanes.truth(Each.Branch->getCondition()).isKnown();
      if (How == Varies::No || !Model.Kernel.site(Each.Branch))
        continue;
      const bool IsKnown = Lanes.truth(Each.Branch->getCondition()).isKnown();
      // A test of the warp inside a bounds check may be there to keep the last
      // warp out.
      if ((How == Varies::Unknown || PicksWarps) && !IsKnown)
        return std::nullopt;
      if (!Deciding || (IsExact && !IsKnown))
        Deciding = Each;
      IsExact &= IsKnown;
    }
    if (Model.Kernel.op(Call.getOperand(0)) == Op::ActiveMask)
      return examineActiveMask();
    const IndexForm Mask = Lanes.form(Call.getOperand(0));
    if (!Mask.isConcrete() || Present.empty() ||
        (!IsExact && guardsMatrixInstruction()))
      return std::nullopt;
    // A narrow mask suggests rows that are narrower than the assumed ones.
    if (Model.isShapeAssumed() && !Model.Start.Block[0] && Model.usesAxis(1) &&
        Lanes.Forms.Threads.wrap(Mask.Base, WarpSize, true) != ThreadFn{-1})
      return std::nullopt;
    bool HasLanes = IsExact;
    if (!IsExact)
      if (const std::optional<Witness> Example =
              Source.witness(*Deciding, Lanes)) {
        Present = Present & Example->Threads;
        Result.IsExample = HasLanes = true;
      }
    for (unsigned Warp = 0; Warp < Lanes.shape().warps(); ++Warp)
      if (Present.lanes(Warp) &&
          (HasLanes ? examineWarp(Warp, Mask.Base)
                    : examineUnknownLanes(Warp, Mask.Base))) {
        Result.Warp = Warp;
        return finish();
      }
    return std::nullopt;
  }

private:
  /// Such code could never have worked unless whole warps pass the condition.
  bool guardsMatrixInstruction() const {
    return any_of(Model.operations(), [&](const Instruction *Inst) {
      return Model.site(*Inst).What.NeedsWholeWarp &&
             any_of(Model.Flow.guards(Inst->getParent()),
                    [&](const Guard &Each) {
                      return Each.Branch == Deciding->Branch &&
                             Each.Side == Deciding->Side;
                    });
    });
  }

  /// Whether the lanes that go round the call rejoin the others, or wait for
  /// them.
  bool staysLive(unsigned Warp, uint32_t Absent) const {
    if (!Deciding)
      return false;
    // Lanes that pass only half of `if (a && b) return;` are back on their way.
    const DomTreeNode *Way = Model.Kernel.Dominators.getNode(Call.getParent());
    while (Way->getIDom() &&
           Model.Kernel.Dominators.properlyDominates(
               Deciding->Branch->getParent(), Way->getIDom()->getBlock()))
      Way = Way->getIDom();
    const auto Around =
        Model.Flow.reachableFrom(Deciding->avoided(), Way->getBlock());
    bool IsLive = false;
    for (const Instruction *Inst : Model.operations()) {
      const BasicBlock *Block = Inst->getParent();
      if (!Around.contains(Block) || !(Lanes.reach(Block).lanes(Warp) & Absent))
        continue;
      // From sm_70 on, the same primitive in the other arm meets this one.
      if (Model.Kernel.op(Inst) == Kind &&
          Model.Kernel.Dominators.dominates(Deciding->avoided(), Block) &&
          !Model.Flow.postDominators().dominates(Deciding->avoided(),
                                                 Deciding->Branch->getParent()))
        return false;
      // Another bound may keep the same lanes away from a later call too.
      IsLive |=
          (synchronizes(Model.Kernel.op(Inst)) &&
           Model.isDecided(Lanes, Model.Flow.guards(Block),
                           Deciding->Branch)) ||
          (isa<StoreInst>(Inst) && Model.Flow.postDominators().dominates(
                                       Block, Deciding->Branch->getParent()));
    }
    return IsLive || (Around.contains(Deciding->Branch->getParent()) &&
                      Model.Kernel.Loops.getLoopFor(Call.getParent()));
  }

  /// Whether the program picks out the results that it can trust.
  bool isResultGuarded() const {
    return all_of(Call.users(), [&](const User *Each) {
      const BasicBlock *Block = cast<Instruction>(Each)->getParent();
      // What becomes of an element of a local array is not followed.
      if (isa<StoreInst>(Each) && !Model.Kernel.site(Each))
        return true;
      return isa<PHINode>(Each)
                 ? !Model.Kernel.Loops.isLoopHeader(Block) &&
                       cast<PHINode>(Each)->getNumIncomingValues() > 1
                 : !Model.Flow.postDominators().dominates(Block,
                                                          Call.getParent());
    });
  }

  /// Whether the lanes that stay fail the same test again before any output.
  bool isOutputGuarded() const {
    const auto SameTest = [&](const Guard &Each) {
      return Each.Side != Deciding->Side &&
             Lanes.form(Each.Branch->getCondition()) ==
                 Lanes.form(Deciding->Branch->getCondition());
    };
    bool HasOutput = false;
    const auto After = Model.Flow.reachableFrom(Call.getParent());
    for (const Instruction *Inst : Model.operations())
      if (isWrite(Model.Kernel.op(Inst)) && After.contains(Inst->getParent()) &&
          Model.Origins.ofAccess(*Inst).Space != MemorySpace::Shared) {
        if (!Deciding ||
            none_of(Model.Flow.directGuards(Inst->getParent()), SameTest))
          return false;
        HasOutput = true;
      }
    return HasOutput;
  }

  bool readsAbsentLane(unsigned Warp, uint32_t Here) {
    const IndexForm Width =
        isShuffle(Kind) ? Lanes.form(Call.getOperand(3)) : IndexForm();
    if (!Width.isConstant() || !isPowerOf2_64(Width.Base.Offset) ||
        Width.Base.Offset > WarpSize || isResultGuarded() || isOutputGuarded())
      return false;
    if (!Moves)
      Moves.emplace(Model, Call);
    // In a reduction by shfl_down only the first lane's result counts.
    const uint32_t Readers = Kind == Op::ShuffleDown ? Here & -Here : Here;
    for (const ThreadFn Distance : Moves->Found)
      forEachLane(Readers, [&](unsigned Lane) {
        const int64_t Moved = Distance.at(Warp * WarpSize + Lane);
        // That result gathers the lanes up to twice the distance.
        const unsigned Gathering =
            Kind == Op::ShuffleDown && Moves->Found.size() > 1
                ? Lane + Moved - 1
                : Lane;
        for (const unsigned Reader : {Lane, Gathering}) {
          const unsigned From =
              sourceLane(Kind, Reader % WarpSize, Moved, Width.Base.Offset);
          if (!Result.Transfer && Reader < WarpSize && (Here >> Reader & 1) &&
              !(Here >> From & 1))
            Result.Transfer = {Reader, From};
        }
      });
    return Result.Transfer.has_value();
  }

  bool examineWarp(unsigned Warp, ThreadFn Masks) {
    const uint32_t Here = Present.lanes(Warp);
    const uint32_t Existing = Lanes.all().lanes(Warp);
    uint32_t Named = 0, Omitted = 0;
    forEachLane(Here, [&](unsigned Lane) {
      const uint32_t Own = Masks.at(Warp * WarpSize + Lane);
      if (!(Own >> Lane & 1) || !Named)
        Result.Mask = Own;
      Omitted |= ~Own & (1U << Lane);
      Named |= Own;
    });
    Result.Lanes = Here;
    if (Omitted) {
      Result.Kind = MaskFact::CallerOmitted;
      return IsExact;
    }
    Result.Kind = MaskFact::AbsentLane;
    if (const uint32_t Absent = Named & Existing & ~Here;
        Absent && staysLive(Warp, Absent))
      return true;
    Result.Kind = MaskFact::AbsentSource;
    if (Here == ~0U || !readsAbsentLane(Warp, Here))
      return false;
    Result.IsPartialWarp = !(Existing >> Result.Transfer->second & 1);
    return true;
  }

  /// Which lanes are here depends on data; only a full mask is surely wrong.
  bool examineUnknownLanes(unsigned Warp, ThreadFn Masks) {
    Result.Mask = Masks.Offset;
    if (!Masks.isConstant() || Result.Mask != ~0U)
      return false;
    const auto *Width =
        isShuffle(Kind) ? dyn_cast<ConstantInt>(Call.getOperand(3)) : nullptr;
    // A width that the host passes is its word for the size of a warp.
    if (isShuffle(Kind) && !Width && Model.dependence().of(*Deciding).IsDirect)
      return false;
    if (staysLive(Warp, ~0U))
      return true;
    Result.Kind = MaskFact::AbsentSource;
    if (!Width || !Width->equalsInt(WarpSize) || Kind == Op::ShuffleIndex ||
        isResultGuarded())
      return false;
    // A short butterfly stays in a group, whose lanes may well go the same way.
    return Kind != Op::ShuffleXor ||
           any_of(Distances(Model, Call).Found,
                  [](ThreadFn Each) { return Each.max() >= WarpSize / 2; });
  }

  /// A fixed pattern of lanes cannot rest on who happens to be converged.
  std::optional<MaskFact> examineActiveMask() {
    const auto &Query = *cast<Instruction>(Call.getOperand(0));
    const bool HasFixedPattern =
        isShuffle(Kind) &&
        (Kind != Op::ShuffleIndex || isa<Constant>(Call.getOperand(2)));
    const bool IsAfterBranch =
        Deciding && Model.Kernel.Dominators.dominates(Deciding->Branch, &Query);
    Result.Kind = MaskFact::ActiveMask;
    return HasFixedPattern && IsAfterBranch ? finish() : std::nullopt;
  }

  std::optional<MaskFact> finish() {
    const bool IsCaused = Deciding && !Result.IsPartialWarp;
    const Frame *Outer =
        IsCaused ? Describer::commonFrame(Model.site(Call).In,
                                          Model.site(*Deciding->Branch).In)
                 : nullptr;
    if (IsCaused && Source.positionOf(*Deciding->Branch).In !=
                        Model.site(*Deciding->Branch).In)
      return std::nullopt;
    if (!Source.start(Result, Call, &Lanes.shape(), Outer))
      return std::nullopt;
    Result.Name = Source.calleeName(Source.positionOf(Call).Node);
    if (IsCaused)
      Result.Cause = Source.explain(*Deciding);
    return Result;
  }

  Describer &Source;
  KernelModel &Model;
  LaneEvaluator &Lanes;
  const Instruction &Call;
  Op Kind;
  ThreadSet Present;
  /// The nearest condition that splits a warp, preferring one that is not
  /// decided.
  std::optional<Guard> Deciding;
  bool IsExact = true;
  std::optional<Distances> Moves;
  MaskFact Result;
};

} // namespace

void findMaskFacts(Describer &Source, Facts &Into) {
  for (const Instruction *Call : Source.Model.operations())
    if (takesMask(Source.Model.Kernel.op(Call)) &&
        !isa<UndefValue>(Call->getOperand(0)))
      if (std::optional<MaskFact> Found = MaskExaminer(Source, *Call).examine())
        Into.Masks.push_back(std::move(*Found));
}

} // namespace cudatidy
