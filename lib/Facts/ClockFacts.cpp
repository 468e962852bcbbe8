// Pairs of clock reads around work that nothing holds between them.

#include "Facts/Finders.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace cudatidy {
namespace {

using Instructions = SmallSetVector<const Instruction *, 16>;

/// Start, and all that is computed from it.
Instructions usersOf(ArrayRef<const Instruction *> Start) {
  Instructions Found(Start.begin(), Start.end());
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const User *Each : Found[Next]->users())
      Found.insert(cast<Instruction>(Each));
  return Found;
}

/// A reading, and its copies: what a difference can take as an operand.
Instructions copiesOf(const Instruction &Reading) {
  Instructions Found;
  Found.insert(&Reading);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const User *Each : Found[Next]->users())
      if (isa<CastInst, PHINode, AddOperator>(Each))
        Found.insert(cast<Instruction>(Each));
  return Found;
}

bool isStoredAsItIs(const Instruction &Reading) {
  return any_of(copiesOf(Reading), [](const Instruction *Copy) {
    return any_of(Copy->users(), [&](const User *Each) {
      return isa<StoreInst>(Each) && Each->getOperand(0) == Copy;
    });
  });
}

bool areSubtracted(const Instruction &First, const Instruction &Second) {
  const Instructions Starts = copiesOf(First);
  const Instructions Stops = copiesOf(Second);
  const Instructions FromStop = usersOf(&Second);
  return any_of(Starts, [&](const Instruction *Start) {
    return any_of(Start->users(), [&](const User *Each) {
      const auto *Difference = cast<Instruction>(Each);
      // `stop - start`, or `total -= start; ...; total += stop`.
      return is_contained({Instruction::Sub, Instruction::FSub},
                          Difference->getOpcode()) &&
             Difference->getOperand(1) == Start &&
             (FromStop.contains(Difference) ||
              any_of(Difference->users(), [&](const User *Sum) {
                return Stops.contains(cast<Instruction>(Sum));
              }));
    });
  });
}

class TimedInterval {
public:
  TimedInterval(Describer &Source, const Instruction &First,
                const Instruction &Second)
      : Source(Source), Model(Source.Model), First(First), Second(Second) {
    const Instructions Timing = usersOf({&First, &Second});
    const auto After = Model.Flow.reachableFrom(First.getParent());
    for (const BasicBlock *Block :
         Model.Flow.order().slice(Model.Flow.position(First.getParent()))) {
      const Loop *Around = Model.Kernel.Loops.getLoopFor(Block);
      if (!After.contains(Block) ||
          Model.Flow.position(Block) > Model.Flow.position(Second.getParent()))
        continue;
      if (Around && Around->getHeader() == Block && !Around->contains(&First) &&
          !Around->contains(&Second))
        Loops.push_back(Around);
      for (const Instruction &Inst : *Block)
        if (Model.Flow.precedes(First, Inst) &&
            Model.Flow.precedes(Inst, Second) && !isStampOf(Timing, Inst))
          Inside.insert(&Inst);
    }
    // Block order may put a loop's body after what follows the loop.
    for (const Loop *Each : Loops)
      for (const BasicBlock *Block : Each->blocks())
        Inside.insert_range(make_pointer_range(*Block));
  }

  std::optional<ClockFact> examine() {
    const auto Is = [&](auto Test) {
      return [this, Test](const Instruction *Inst) {
        return Test(Model.Kernel.op(Inst));
      };
    };
    const bool HasBarrier = any_of(Inside, Is(isBlockBarrier));
    if (any_of(Inside, Is([](Op Kind) {
                 return Kind == Op::Opaque || Kind == Op::Effect ||
                        Kind == Op::Pin || Kind == Op::Sleep ||
                        Kind == Op::OtherBarrier;
               })))
      return std::nullopt;
    SmallVector<const Instruction *, 8> Sources, Work;
    for (const Instruction *Inst : Inside) {
      const Site *Origin = Model.Kernel.site(Inst);
      const Op Kind = Model.Kernel.op(Inst);
      const bool IsHeld =
          synchronizes(Kind) || Kind == Op::Fence || Kind == Op::Clock ||
          (isAccess(Kind) &&
           (HasBarrier || Origin->What.Order >= Ordering::Volatile));
      if (IsHeld)
        Held.insert(Inst);
      if (IsHeld && !Inst->getType()->isVoidTy())
        Sources.push_back(Inst);
      if (isWork(*Inst))
        Work.push_back(Inst);
    }
    const auto IsHeld = [&](const Instruction *Inst) {
      return Held.contains(Inst);
    };
    const auto Repeats = [&](const Instruction *Inst) {
      return any_of(Loops,
                    [&](const Loop *Each) { return Each->contains(Inst); });
    };
    const bool DoesArithmetic = !all_of(Work, IsHeld);
    // A loop of held operations is itself the work.
    if (any_of(Held, Repeats) ||
        any_of(Work,
               [&](const Instruction *Inst) {
                 return isVolatileAsm(*Inst) && Repeats(Inst);
               }) ||
        (Loops.empty() && (Work.empty() || (!DoesArithmetic &&
                                            none_of(Work, IsaPred<LoadInst>)))))
      return std::nullopt;

    ClockFact Result;
    const Instructions Fed = usersOf(Sources);
    const Instructions FedByClock = usersOf(&First);
    for (const Instruction *Inst : Work) {
      const bool FromStart = Fed.contains(Inst) || FedByClock.contains(Inst);
      const bool ToEnd =
          (FromStart || !Result.IsTiedToSecond) &&
          any_of(usersOf(Inst).getArrayRef().drop_front(), IsHeld);
      if (FromStart && ToEnd)
        return std::nullopt;
      Result.IsTiedToFirst |= FromStart;
      Result.IsTiedToSecond |= ToEnd;
    }
    if (HasBarrier && !DoesArithmetic && Loops.empty())
      return std::nullopt;
    if (!Source.start(Result, Second, nullptr,
                      Describer::commonFrame(Model.site(First).In,
                                             Model.site(Second).In)))
      return std::nullopt;
    Result.FirstRead = Source.locate(
        Source
            .positionOf(First, Describer::commonFrame(Model.site(First).In,
                                                      Model.site(Second).In))
            .Node);
    Result.Kind = fateOf(Work);
    for (const Loop *Each : Loops)
      if (const SourceLoop *Written = Source.sourceLoop(*Each);
          Written && isDivergent(*Each))
        Result.DivergentLoop =
            Source.locate(Source.positionOf(Written->Node, Written->In).Node);
    return Result;
  }

private:
  static bool isStampOf(const Instructions &Timing, const Instruction &Inst) {
    return isa<StoreInst>(Inst) && Timing.contains(&Inst);
  }

  bool isVolatileAsm(const Instruction &Inst) const {
    const Site *Origin = Model.Kernel.site(&Inst);
    const auto *Asm =
        dyn_cast_or_null<clang::AsmStmt>(Origin ? Origin->Node : nullptr);
    return Asm && Asm->isVolatile();
  }

  /// Computes or loads a result, as opposed to an address or a condition.
  bool isWork(const Instruction &Inst) const {
    const Op Kind = Model.Kernel.op(&Inst);
    if (Kind == Op::Load || (Kind == Op::Pure && Model.site(Inst).What.Cost) ||
        (isa<BinaryOperator>(Inst) && Inst.getType()->isFloatingPointTy()))
      return true;
    if (!isa<BinaryOperator>(Inst))
      return false;
    Instructions Pending;
    Pending.insert(&Inst);
    for (size_t Next = 0; Next < Pending.size(); ++Next)
      for (const Use &Each : Pending[Next]->uses()) {
        if (isa<StoreInst>(Each.getUser()) && Each.getOperandNo() == 0)
          return true;
        if (isa<BinaryOperator, CastInst, PHINode>(Each.getUser()))
          Pending.insert(cast<Instruction>(Each.getUser()));
      }
    return false;
  }

  bool isDivergent(const Loop &Timed) const {
    SmallVector<BasicBlock *, 2> Exiting;
    Timed.getExitingBlocks(Exiting);
    return any_of(Exiting, [&](const BasicBlock *Block) {
      return Model.dependence().of(Block->getTerminator()).splitsWarp();
    });
  }

  ClockFact::KindType fateOf(ArrayRef<const Instruction *> Work) const {
    SmallVector<const Instruction *, 4> Effects;
    for (const Instruction *Inst : usersOf(Work))
      if (Inst->mayHaveSideEffects() && Model.Kernel.op(Inst) != Op::Pure)
        Effects.push_back(Inst);
    LaneEvaluator &Lanes = Model.lanes();
    const auto HasClosedForm = [&](const Instruction *Inst) {
      return Inst->getType()->isIntegerTy() &&
             !Lanes.Forms.anySymbol(Lanes.form(Inst), [&](const Symbol &Each) {
               return Each.Kind == Symbol::Opaque &&
                      isa<Instruction>(Each.Source) &&
                      Inside.contains(cast<Instruction>(Each.Source));
             });
    };
    if (Effects.empty() || (!Loops.empty() && all_of(Work, HasClosedForm)))
      return ClockFact::Deleted;
    // Measured: straight-line work with one use a value sinks to where it is
    // needed.
    const bool Sinks =
        Loops.empty() &&
        all_of(Work,
               [](const Instruction *Inst) { return Inst->hasOneUse(); }) &&
        all_of(Effects, [&](const Instruction *Effect) {
          return !Inside.contains(Effect) &&
                 !Model.Flow.postDominators().dominates(Effect->getParent(),
                                                        Second.getParent());
        });
    return Sinks ? ClockFact::MovesOut : ClockFact::FreeToMove;
  }

  Describer &Source;
  KernelModel &Model;
  const Instruction &First;
  const Instruction &Second;
  Instructions Inside;
  /// What the compiler keeps in order with the clock reads.
  Instructions Held;
  SmallVector<const Loop *, 2> Loops;
};

/// A reading that decides when its loop ends is a deadline.
bool isDeadline(const KernelModel &Model, const Instruction &Reading) {
  const Loop *Around = Model.Kernel.Loops.getLoopFor(Reading.getParent());
  return Around && any_of(usersOf(&Reading), [&](const Instruction *Inst) {
           return isa<BranchInst>(Inst) && Around->contains(Inst) &&
                  Around->isLoopExiting(Inst->getParent());
         });
}

} // namespace

void findClockFacts(Describer &Source, Facts &Into) {
  constexpr size_t MaxEarlierReadings = 8;
  KernelModel &Model = Source.Model;
  SmallVector<const Instruction *, 4> Readings;
  for (const Instruction *Second : Model.operations()) {
    if (Model.Kernel.op(Second) != Op::Clock || isDeadline(Model, *Second))
      continue;
    for (const Instruction *First :
         reverse(ArrayRef(Readings).take_back(MaxEarlierReadings))) {
      const bool AreStamps = First == Readings.back() &&
                             isStoredAsItIs(*First) && isStoredAsItIs(*Second);
      if (!(AreStamps || areSubtracted(*First, *Second)) ||
          !Model.Flow.reachableFrom(First->getParent())
               .contains(Second->getParent()))
        continue;
      if (std::optional<ClockFact> Found =
              TimedInterval(Source, *First, *Second).examine())
        Into.Clocks.push_back(std::move(*Found));
      break;
    }
    Readings.push_back(Second);
  }
}

} // namespace cudatidy
