// Block barriers under a condition that the block does not share.

#include "Facts/Finders.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Whoever has a warp agree on data before it returns may have blocks of one
/// warp, if no launch says otherwise.
bool suggestsOneWarp(const KernelModel &Model, const Guard &Test) {
  constexpr unsigned MaxSteps = 8;
  const Dependence How = Model.dependence().of(Test);
  if (!Model.isShapeAssumed() || How.splitsWarp() || How.IsDirect)
    return false;
  const Value *Cause = Test.Branch->getCondition();
  for (unsigned Step = 0; Cause && Step < MaxSteps;
       ++Step, Cause = Model.dependence().causeOf(Cause))
    if (is_contained({Op::ShuffleIndex, Op::WarpVote}, Model.Kernel.op(Cause)))
      return true;
  return false;
}

std::optional<Guard> firstVarying(const KernelModel &Model,
                                  ArrayRef<Guard> Guards) {
  const auto *Found = find_if(Guards, [&](const Guard &Each) {
    return Model.dependence().of(Each).splitsBlock() &&
           Model.Kernel.site(Each.Branch);
  });
  return Found == Guards.end() ? std::nullopt : std::optional(*Found);
}

/// In `if (t < 16 || t >= 16)` every guard varies, yet all threads get through.
bool isReachedByAll(KernelModel &Model, const BasicBlock *Block,
                    ArrayRef<Guard> Guards) {
  return all_of(Model.shapes(), [&](LaneEvaluator *Lanes) {
    const ThreadSet Reaching = Lanes->reach(Block);
    if (Reaching.empty())
      return true;
    // A shared condition nested in a varying one lets some through by itself.
    const auto IsKnown = [&](const Guard &Each) {
      return Lanes->truth(Each.Branch->getCondition()).isKnown();
    };
    return Reaching == Lanes->all() && all_of(Guards, [&](const Guard &Each) {
             return IsKnown(Each) ||
                    (Model.dependence().of(Each).isUniform() &&
                     Lanes->reach(Each.Branch->getParent()) == Lanes->all() &&
                     !firstVarying(
                         Model, Model.Flow.guards(Each.Branch->getParent())));
           });
  });
}

/// Whether threads that break out of a loop there skip a barrier in that very
/// round. That is the fault to report; what they miss in later rounds follows
/// from it.
bool breaksPastBarrier(const KernelModel &Model, const Guard &Leaving,
                       const Instruction &Earlier) {
  return Model.Kernel.Dominators.dominates(&Earlier, Leaving.Branch) &&
         any_of(Model.operations(), [&](const Instruction *Later) {
           return isBlockBarrier(Model.Kernel.op(Later)) &&
                  Model.Flow.precedes(*Leaving.Branch, *Later) &&
                  any_of(Model.Flow.directGuards(Later->getParent()),
                         [&](const Guard &Each) {
                           return Each.Branch == Leaving.Branch;
                         }) &&
                  Model.Kernel.Loops.getLoopFor(Later->getParent()) ==
                      Model.Kernel.Loops.getLoopFor(Earlier.getParent());
         });
}

/// Whether a bounds check can only bite in the last block, which goes another
/// way.
bool isLeftToLastBlock(KernelModel &Model, const Guard &Bound,
                       ArrayRef<Guard> Guards) {
  LaneEvaluator &Lanes = Model.lanes();
  const auto Names = [&](const std::optional<Comparison> &Test, Op Register) {
    return Test &&
           Lanes.Forms.anySymbol(Test->Difference, [&](const Symbol &Each) {
             return Model.Kernel.op(Each.Source) == Register;
           });
  };
  return any_of(Guards, [&](const Guard &Each) {
    const std::optional<Comparison> Test =
        Lanes.comparison(Each.Branch->getCondition());
    return Names(Test, Op::BlockIdx) && Names(Test, Op::GridDim) &&
           Test->IsEquality && (Each.Side == 0) == Test->IsNegated &&
           Model.dependence().of(Each).isUniform() &&
           Names(Lanes.comparison(Bound.Branch->getCondition()), Op::BlockIdx);
  });
}

/// A grid barrier under a test of the block index is missed by whole blocks.
void examineGridBarrier(Describer &Source, const Instruction &Barrier,
                        ArrayRef<Guard> Guards, Facts &Into) {
  LaneEvaluator &Lanes = Source.Model.lanes();
  for (const Guard &Each : Guards) {
    const std::optional<Comparison> Test =
        Lanes.comparison(Each.Branch->getCondition());
    const auto Is = [&](Symbol::KindType Kind) {
      return Lanes.Forms.anySymbol(Test->Difference, [&](const Symbol &Part) {
        return Part.Kind == Kind;
      });
    };
    const bool NamesGridSize =
        Test && !Is(Symbol::Iteration) &&
        Lanes.Forms.anySymbol(Test->Difference, [&](const Symbol &Part) {
          return Source.Model.Kernel.op(Part.Source) == Op::GridDim;
        });
    if (!Test || Test->truth().isKnown() || !Is(Symbol::BlockIndex) ||
        NamesGridSize)
      continue;
    BarrierFact Result;
    const Frame *Outer = Describer::commonFrame(
        Source.Model.site(Barrier).In, Source.Model.site(*Each.Branch).In);
    if (!Source.start(Result, Barrier, nullptr, Outer))
      return;
    Result.Kind = BarrierFact::SkippedByBlocks;
    Result.Name = Source.calleeName(Source.positionOf(Barrier, Outer).Node);
    Result.Cause = {
        {CauseLink::Condition, Source.locate(*Each.Branch), "", "'blockIdx'"}};
    return Into.Barriers.push_back(std::move(Result));
  }
}

/// Looks for a survivor that reads the shared slot of a thread that has gone.
void examineSlots(Describer &Source, LaneEvaluator &Lanes,
                  const Instruction &Barrier, const Guard &Exit,
                  BarrierFact &Result) {
  KernelModel &Model = Source.Model;
  const auto After = Model.Flow.reachableFrom(Barrier.getParent());
  SmallVector<const Instruction *, 8> Stores, Loads;
  for (const Instruction *Inst : Model.operations()) {
    if (!isa<LoadInst, StoreInst>(Inst) ||
        Model.Origins.ofAccess(*Inst).Space != MemorySpace::Shared)
      continue;
    if (isa<LoadInst>(Inst) && After.contains(Inst->getParent()))
      Loads.push_back(Inst);
    if (isa<StoreInst>(Inst) &&
        Model.Kernel.Dominators.dominates(Exit.taken(), Inst->getParent()))
      Stores.push_back(Inst);
  }
  const auto Form = [&](const Instruction *Access) {
    return Lanes.form(addressOf(*Access));
  };
  Result.IsReleased = Model.Kernel.op(&Barrier) != Op::BlockCollective &&
                      all_of(Loads, [&](const Instruction *Load) {
                        return all_of(Stores, [&](const Instruction *Store) {
                          return Model.Origins.ofAccess(*Load).Root !=
                                     Model.Origins.ofAccess(*Store).Root ||
                                 Form(Load) == Form(Store);
                        });
                      });
  if (!Result.Reaching || Result.IsReleased)
    return;
  const ThreadSet &Survivors = Result.Reaching->Threads;
  const unsigned Threads = Lanes.shape().threads();
  for (const Instruction *Store : ArrayRef(Stores).take_front(16)) {
    if (!Model.Flow.precedes(*Store, Barrier) ||
        !Model.Flow.postDominators().dominates(Store->getParent(),
                                               Exit.taken()))
      continue;
    DenseSet<int64_t> Unwritten;
    for (const bool Survives : {false, true})
      for (unsigned Thread = 0; Thread < Threads; ++Thread)
        if (Survivors.has(Thread) == Survives)
          Survives ? (void)Unwritten.erase(Form(Store).Base.at(Thread))
                   : (void)Unwritten.insert(Form(Store).Base.at(Thread));
    for (const Instruction *Load : Loads) {
      if (Form(Load).Terms != Form(Store).Terms ||
          !Model.Flow.precedes(Barrier, *Load) ||
          !Model.isDecided(Lanes, Model.Flow.guards(Load->getParent()),
                           Exit.Branch))
        continue;
      const ThreadSet Readers = Lanes.reach(Load->getParent()) & Survivors;
      for (unsigned Thread = 0; Thread < Threads; ++Thread)
        if (Readers.has(Thread) &&
            Unwritten.contains(Form(Load).Base.at(Thread))) {
          Result.ExitedSlotRead = Source.locate(*Load);
          return;
        }
    }
  }
}

} // namespace

void findBarrierFacts(Describer &Source, Facts &Into) {
  KernelModel &Model = Source.Model;
  for (const Instruction *Barrier : Model.operations()) {
    if (!isBlockBarrier(Model.Kernel.op(Barrier)))
      continue;
    const BasicBlock *Block = Barrier->getParent();
    const SmallVector<Guard, 4> Guards = Model.Flow.guards(Block);
    std::optional<Guard> Deciding = firstVarying(Model, Guards);
    if (!Deciding && Model.site(*Barrier).What.Reach == Scope::Device)
      examineGridBarrier(Source, *Barrier, Guards, Into);
    if (!Deciding || isReachedByAll(Model, Block, Guards) ||
        all_of(Guards, [&](const Guard &Each) {
          return !Model.dependence().of(Each).splitsBlock() ||
                 isLeftToLastBlock(Model, Each, Guards);
        }))
      continue;

    BarrierFact Result;
    Result.Kind = BarrierFact::Exited;
    if (const std::optional<Guard> Staying =
            firstVarying(Model, Model.Flow.guardsWithoutReturns(Block))) {
      Deciding = Staying;
      const Loop *Around =
          Model.Kernel.Loops.getLoopFor(Staying->Branch->getParent());
      const bool EndsLoop = Around && Around->contains(Block) &&
                            !Around->contains(Staying->avoided());
      if (Around && breaksPastBarrier(Model, *Staying, *Barrier))
        continue;
      Result.Kind = EndsLoop ? BarrierFact::TripCount : BarrierFact::Skipped;
    }
    if (Result.Kind == BarrierFact::Exited &&
        all_of(Guards, [&](const Guard &Each) {
          return !Model.dependence().of(Each).splitsBlock() ||
                 suggestsOneWarp(Model, Each);
        }))
      continue;
    LaneEvaluator *Lanes = &Model.lanes();
    for (LaneEvaluator *Candidate : Model.shapes()) {
      const bool IsDecided = Model.isDecided(*Candidate, Guards);
      if (IsDecided && Candidate->reach(Block) != Candidate->all())
        Result.Reaching = {Candidate->reach(Block)};
      else if ((Result.Reaching = Source.witness(*Deciding, *Candidate)))
        Result.Reaching->IsExample |=
            !Model.isDecided(*Candidate, Guards, Deciding->Branch);
      if (Result.Reaching &&
          !(Result.Reaching->Threads =
                Result.Reaching->Threads & Candidate->reach(Block))
               .empty()) {
        Lanes = Candidate;
        break;
      }
      Result.Reaching.reset();
    }
    const Frame *Outer = Describer::commonFrame(
        Model.site(*Barrier).In, Model.site(*Deciding->Branch).In);
    // A library knows why it branches around its own barriers.
    if (Source.positionOf(*Deciding->Branch).In !=
            Model.site(*Deciding->Branch).In &&
        Outer == Model.site(*Deciding->Branch).In)
      continue;
    if (!Source.start(Result, *Barrier, &Lanes->shape(), Outer))
      continue;
    Result.Name = Source.calleeName(Source.positionOf(*Barrier, Outer).Node);
    Result.Cause = Source.explain(*Deciding);
    if (Result.Kind == BarrierFact::Exited)
      examineSlots(Source, *Lanes, *Barrier, *Deciding, Result);
    Into.Barriers.push_back(std::move(Result));
  }
}

} // namespace cudatidy
