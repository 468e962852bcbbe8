#include "Analysis/Races.h"
#include "Analysis/BarrierInterval.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cudatidy {
namespace {

using Event = BarrierInterval::Event;

/// Whether User is computed from Used, within a few steps.
bool isComputedFrom(const Value *User, const Value *Used, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 5;
  const auto *Inst = dyn_cast<Instruction>(User);
  return User == Used || (Inst && Depth < MaxDepth && !isa<LoadInst>(Inst) &&
                          any_of(
                              Inst->operands(),
                              [&](const Value *Operand) {
                                return isComputedFrom(Operand, Used, Depth + 1);
                              }));
}

/// Whether a volatile or atomic access decides when its loop ends: a flag or a
/// lock.
bool isWaitedOn(KernelModel &Model, const Instruction &Access) {
  const Loop *Around = Model.Kernel.Loops.getLoopFor(Access.getParent());
  if (!Around || Model.site(Access).What.Order < Ordering::Volatile ||
      isa<StoreInst>(Access))
    return false;
  // Storing to a bin until the store sticks waits for nobody.
  LaneEvaluator &Lanes = Model.lanes();
  if (isa<LoadInst>(Access) &&
      Model.dependence().of(addressOf(Access)).splitsWarp() &&
      any_of(Model.operationsBefore(Access), [&](const Instruction *Each) {
        return isa<StoreInst>(Each) && Around->contains(Each) &&
               Lanes.form(addressOf(*Each)) == Lanes.form(addressOf(Access));
      }))
    return false;
  SmallVector<BasicBlock *, 2> Exiting;
  Around->getExitingBlocks(Exiting);
  return any_of(Exiting, [&](const BasicBlock *Block) {
    return isComputedFrom(Block->getTerminator(), &Access);
  });
}

/// The start and the size of `cells` in an access to `state.cells[i].x`.
std::optional<std::pair<const Value *, uint64_t>>
memberArrayOf(const KernelModel &Model, const Instruction &Access) {
  const clang::Stmt *Node = Model.site(Access).Node;
  while (const auto *Part = dyn_cast_or_null<clang::MemberExpr>(Node))
    Node = Part->isArrow() ? nullptr : Part->getBase();
  const auto *Element = dyn_cast_or_null<clang::ArraySubscriptExpr>(Node);
  if (!Element || Element->isTypeDependent())
    return std::nullopt;
  const clang::Expr *Array = Element->getBase()->IgnoreParenImpCasts();
  const clang::ASTContext &Context = Model.Kernel.Root->getASTContext();
  const auto *Type = Context.getAsConstantArrayType(Array->getType());
  // A last member of one element stands for any number.
  if (!isa<clang::MemberExpr>(Array) || !Type || Type->getZExtSize() < 2)
    return std::nullopt;
  const auto *Step = dyn_cast<GetElementPtrInst>(addressOf(Access));
  while (Step && !Step->getSourceElementType()->isArrayTy())
    Step = dyn_cast<GetElementPtrInst>(Step->getPointerOperand());
  if (!Step)
    return std::nullopt;
  return std::pair(Step->getPointerOperand(),
                   Type->getZExtSize() *
                       Step->getSourceElementType()->getArrayNumElements());
}

class RaceFinder : BlockSimulator::Observer {
public:
  RaceFinder(KernelModel &Model, BlockShape Shape,
             ArrayRef<const Instruction *> Watched)
      : Model(Model), Shape(Shape), Simulator(Model, Shape, Watched),
        Interval(Shape) {
    HasOtherBarrier = any_of(Watched, [&](const Instruction *Each) {
      return Model.Kernel.op(Each) == Op::OtherBarrier;
    });
    Simulator.run(*this, [&] {
      closeInterval();
      IsMuted = false;
    });
    closeInterval();
  }

  MapVector<const Instruction *, Race> Found;
  /// Threads ran off an array, or two stored to one place in one statement.
  bool LeavesBounds = false, Collides = false;

private:
  bool execute(const Instruction &Inst, const Presence &Threads) override {
    const Op Kind = Model.Kernel.op(&Inst);
    if (isAccess(Kind)) {
      if (!IsMuted)
        access(Inst, Threads);
    } else if (Kind == Op::OtherBarrier) {
      closeInterval();
      IsMuted = true;
    } else if (Kind == Op::WarpBarrier) {
      synchronizeWarps(Inst, Threads);
    } else if (isBlockBarrier(Kind) && Threads.May != Simulator.live()) {
      // What follows a divergent barrier is undefined.
      return false;
    } else {
      Kind == Op::BlockCollective ? useScratch(Inst) : closeInterval();
      IsMuted &= !isBlockBarrier(Kind);
    }
    return true;
  }
  void skipBarriers() override {
    closeInterval();
    IsMuted = HasOtherBarrier;
  }

  void closeInterval() {
    Interval.close(
        [&](const Event &Earlier, const Event &Later, const Race &Conflict) {
          report(Earlier, Later, Conflict);
        });
    LastCollective = nullptr;
  }

  void synchronizeWarps(const Instruction &Inst, const Presence &Threads) {
    const IndexForm Mask = Simulator.form(Inst.getOperand(0));
    Event Barrier{&Inst};
    for (unsigned Warp = 0; Warp < Shape.warps(); ++Warp) {
      uint32_t Named = 0;
      forEachLane(Threads.May.lanes(Warp), [&](unsigned Lane) {
        Named |= Mask.isConcrete() ? Mask.Base.at(Warp * WarpSize + Lane) : ~0U;
      });
      Barrier.Threads.May.setLanes(
          Warp, Named & Simulator.Forms.Threads.all().lanes(Warp));
    }
    Interval.add(Barrier);
  }

  /// A collective has barriers inside, but leaves its scratch space in use.
  void useScratch(const Instruction &Inst) {
    const Value *Root = Model.Origins.of(Inst.getOperand(0)).Root;
    const auto Object = Model.Kernel.Objects.find(Root);
    const IndexForm Scratch = Simulator.form(Inst.getOperand(0));
    if (LastCollective && Object != Model.Kernel.Objects.end() &&
        Scratch == LastScratch && Shape.warps() > 1)
      Found.insert({&Inst,
                    {LastCollective, &Inst, 0, Shape.threads() - 1,
                     &Object->second, std::nullopt, Shape}});
    closeInterval();
    LastCollective = &Inst;
    LastScratch = Scratch;
  }

  /// In `a[i + shift] = a[i]`, those whose shift is 0 change nothing.
  ThreadSet threadsStoringBack(const Instruction &Store,
                               const IndexForm &Address) {
    const auto *Load = dyn_cast<LoadInst>(Store.getOperand(0));
    if (!Load || !Model.Kernel.site(Load) ||
        Model.site(Store).Within != Model.site(*Load).Within)
      return {};
    const IndexForm Distance =
        Simulator.Forms.subtract(Address, Simulator.form(addressOf(*Load)));
    return Distance.isConcrete()
               ? Simulator.Forms.Threads.within(Distance.Base, 0, 0)
               : ThreadSet();
  }

  /// Threads that would run off an array are taken not to get here.
  void keepInside(Event &Access, const IndexForm &Offset, uint64_t Bytes) {
    if (!Offset.isConcrete() || !Bytes || Model.site(*Access.Inst).SizeAssumed)
      return;
    const ThreadSet Inside =
        Simulator.Forms.Threads.within(Offset.Base, 0, Bytes - 1);
    // A neighbour past the end is what a clamp is there for.
    LeavesBounds |=
        (Access.Threads.Sure - Inside).count() > 1 && Offset.Base.max() > 0;
    Access.Threads.May = Access.Threads.May & Inside;
  }

  void access(const Instruction &Inst, const Presence &Threads) {
    FormAlgebra &Forms = Simulator.Forms;
    const Site &Origin = Model.site(Inst);
    Event Access{&Inst, nullptr, Origin.What.Kind, Origin.Bytes, {}, Threads};

    if (Origin.What.Order == Ordering::Atomic)
      Access.Kind = Op::Atomic;
    const IndexForm Address = Simulator.form(addressOf(Inst));
    Access.Offset = Address;
    if (isa<StoreInst>(Inst))
      Access.Threads.May = Threads.May - threadsStoringBack(Inst, Address);
    // Some value of a free index is bound to meet the other access; 0 stands
    // for it.
    IndexForm AtZero{Address.Base};
    bool HasFreeIndex = false, HasSharedIndex = false, HasOtherTerms = false;
    for (const Term &Each : Address.Terms) {
      const Symbol &First = Forms.symbol(Each.Symbols[0]);
      const IndexForm Own{{}, Each};
      if (const auto Object = Model.Kernel.Objects.find(First.Source);
          Object != Model.Kernel.Objects.end()) {
        Access.Object = &Object->second;
        Access.Offset = Forms.subtract(Access.Offset, Own);
      } else if (Forms.anySymbol(Own, [&](const Symbol &Part) {
                   return !Model.dependence().of(Part).isUniform();
                 })) {
        const Dependence How = Model.dependence().of(First);
        if (!Each.isLinear() || !How.splitsBlock() || How.IsDirect ||
            isa<PHINode>(First.Source) ||
            Model.Kernel.op(First.Source) == Op::Atomic)
          return;
        HasFreeIndex = true;
      } else {
        const bool IsElementIndex =
            Each.isLinear() && Each.Coefficient == ThreadFn{Origin.Bytes} &&
            !Simulator.isConstrained(Each.Symbols[0]);
        (IsElementIndex ? HasSharedIndex : HasOtherTerms) = true;
      }
    }
    // A template's constants may be related in ways that only an instantiation
    // shows.
    if (Origin.In->Caller && Origin.In->Function->isDependentContext() &&
        Forms.anySymbol(Address, [&](const Symbol &Each) {
          return Model.Kernel.op(Each.Source) == Op::TemplateConstant;
        }))
      return;
    if (!Access.Object || (HasFreeIndex && (HasSharedIndex || HasOtherTerms)))
      return;
    if (!HasFreeIndex) {
      keepInside(Access, Access.Offset, Access.Object->Bytes);
      if (const auto Member = memberArrayOf(Model, Inst))
        keepInside(Access,
                   Forms.subtract(Address, Simulator.form(Member->first)),
                   Member->second);
      Interval.add(Access);
      const bool IsBroadcast = HasSharedIndex && !HasOtherTerms &&
                               Address.Base.isZero() && Access.Kind == Op::Load;
      if (!IsBroadcast || !Access.Object->Bytes ||
          Access.Object->Bytes > uint64_t(Shape.threads()) * Origin.Bytes)
        return;
    }
    Access.Offset = AtZero;
    Access.Threads.Sure = {};
    Interval.add(Access);
  }

  /// Whether the two threads may well compute the same value.
  bool mayAgree(LaneEvaluator &Lanes, const Value *Computed, unsigned First,
                unsigned Second, unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 6;
    const Dependence How = Model.dependence().of(Computed);
    if (First / WarpSize == Second / WarpSize ? !How.splitsWarp()
                                              : !How.splitsBlock())
      return true;
    const auto *Inst = cast<Instruction>(Computed);
    if (Depth > MaxDepth || Model.Kernel.op(Inst) == Op::Atomic ||
        Model.Kernel.op(Inst) == Op::PerThread)
      return false;
    const IndexForm Form = Lanes.form(Inst);
    if (Form.Base.at(First) != Form.Base.at(Second) ||
        any_of(Form.Terms, [&](const Term &Each) {
          return Each.Coefficient.at(First) != Each.Coefficient.at(Second);
        }))
      return false;
    const auto Agrees = [&](const Value *Input) {
      return mayAgree(Lanes, Input, First, Second, Depth + 1);
    };
    return !Lanes.Forms.anySymbol(Form, [&](const Symbol &Each) {
      if (Model.dependence().of(Each).isUniform())
        return false;
      return Each.Source == Inst ? !all_of(Inst->operands(), Agrees)
                                 : !Agrees(Each.Source);
    });
  }

  /// `if (v < least) atomicMin(&least, v)` and `if (!seen) seen = 1` are meant
  /// to race.
  bool isCheckBeforeUpdate(const Instruction &Read,
                           const Instruction &Write) const {
    // All threads clamp one element to one bound, in whatever order.
    if (const auto *Clamp = dyn_cast<MinMaxIntrinsic>(Write.getOperand(0));
        Clamp && is_contained(Clamp->args(), &Read) &&
        Model.dependence().of(Clamp).isUniform())
      return true;
    if (!isa<LoadInst>(Read) ||
        (isa<StoreInst>(Write) && !isa<Constant>(Write.getOperand(0))))
      return false;
    return isComputedFrom(&Write, &Read) ||
           any_of(Model.Flow.guards(Write.getParent()), [&](const Guard &Each) {
             return isComputedFrom(Each.Branch->getCondition(), &Read);
           });
  }

  void report(const Event &Earlier, const Event &Later, const Race &Conflict) {
    if (Found.contains(Later.Inst) ||
        isCheckBeforeUpdate(*Earlier.Inst, *Later.Inst) ||
        isCheckBeforeUpdate(*Later.Inst, *Earlier.Inst))
      return;
    if (Earlier.Kind == Op::Store && Later.Kind == Op::Store) {
      if (!Lanes)
        Lanes.emplace(Model.Kernel, Model.Start, Model.Flow,
                      Simulator.Forms.Threads, LaneEvaluator::Assumptions());
      const Value *Stored = Later.Inst->getOperand(0);
      if (Stored == Earlier.Inst->getOperand(0) &&
          mayAgree(*Lanes, Stored, Conflict.EarlierThread,
                   Conflict.LaterThread))
        return;
      Collides |= Earlier.Inst == Later.Inst &&
                  !Model.dependence().of(addressOf(*Later.Inst)).isUniform();
    }
    Found.insert({Later.Inst, Conflict});
  }

  KernelModel &Model;
  BlockShape Shape;
  BlockSimulator Simulator;
  BarrierInterval Interval;
  std::optional<LaneEvaluator> Lanes;
  /// From ordering that the model cannot follow up to the next block barrier,
  /// nothing is known.
  bool IsMuted = false, HasOtherBarrier = false;
  const Instruction *LastCollective = nullptr;
  IndexForm LastScratch;
};

/// Shapes that agree with the launch, largest first: with whole warps along x,
/// or else with equal sides.
SmallVector<BlockShape, 5> shapesToTry(const KernelModel &Model,
                                       bool IsSquare) {
  SmallVector<unsigned, 3> Free;
  BlockShape Shape;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Shape.Size[Axis] = std::max(Model.Start.Block[Axis], 1U);
    if (!Model.Start.Block[Axis] && (Axis == 0 || Model.usesAxis(Axis)))
      Free.push_back(Axis);
  }
  if (Free.empty())
    return {Shape};
  if (IsSquare && Free.size() == 1)
    return {};
  if (!IsSquare && Free.size() > 1 && Free.front() == 0) {
    Shape.Size[0] = WarpSize;
    Free.erase(Free.begin());
  }
  const unsigned Limit = Model.Start.MaxThreads ? Model.Start.MaxThreads : 256;
  SmallVector<BlockShape, 5> Shapes;
  for (unsigned Side = Free.size() == 1 ? Limit / Shape.threads() : 32;
       Side >= (Model.Start.MaxThreads ? 1
                : Free.back() == 0     ? 16
                                       : 2);
       Side = bit_floor(Side - 1)) {
    for (const unsigned Axis : Free)
      Shape.Size[Axis] = Side;
    // A launch bound is nearly always the very size.
    if (Model.Start.MaxThreads ? Shape.threads() == Limit
                               : Shape.threads() <= Limit)
      Shapes.push_back(Shape);
  }
  return Shapes;
}

/// With no launch in sight, a race counts only if every plausible shape has it.
/// A kernel shows that a block is too large by leaving its arrays, or by
/// storing twice to one place.
std::vector<Race> racesOfAnyShape(KernelModel &Model,
                                  ArrayRef<const Instruction *> Watched) {
  std::optional<std::vector<Race>> Common;
  for (const bool IsSquare : {false, true}) {
    bool HasPlausible = false;
    for (const BlockShape &Shape : shapesToTry(Model, IsSquare)) {
      // One warp hides the races between warps.
      if (HasPlausible && (Shape.warps() == 1 || IsSquare))
        break;
      const RaceFinder Finder(Model, Shape, Watched);
      if (Model.isShapeAssumed() && (Finder.LeavesBounds || Finder.Collides))
        continue;
      HasPlausible = true;
      if (!Common)
        Common.emplace(make_second_range(Finder.Found).begin(),
                       make_second_range(Finder.Found).end());
      erase_if(*Common, [&](const Race &Each) {
        return !Finder.Found.contains(Each.Later);
      });
      if (Common->empty() || !Model.isShapeAssumed())
        return *Common;
    }
  }
  return Common.value_or(std::vector<Race>());
}

} // namespace

std::vector<Race> findRaces(KernelModel &Model) {
  SmallVector<const Instruction *, 32> Watched;
  bool Writes = false;
  for (const Instruction *Inst : Model.operations()) {
    const Site &Origin = Model.site(*Inst);
    const Op Kind = Origin.What.Kind;
    const bool IsShared =
        isAccess(Kind) && Origin.Bytes &&
        Model.Origins.ofAccess(*Inst).Space == MemorySpace::Shared;
    if (IsShared && isWaitedOn(Model, *Inst))
      return {};
    if (IsShared || isBlockBarrier(Kind) || Kind == Op::WarpBarrier ||
        Kind == Op::OtherBarrier || Kind == Op::Opaque)
      Watched.push_back(Inst);
    Writes |= (IsShared && Kind != Op::Load) || Kind == Op::BlockCollective;
  }
  if (!Writes)
    return {};
  std::vector<Race> Races = racesOfAnyShape(Model, Watched);
  std::ranges::sort(Races, {}, &Race::LaterStep);
  return Races;
}

} // namespace cudatidy
