#include "Analysis/BlockSimulator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr unsigned MaxRuns = 3;
/// Enough for a tree reduction over the largest block.
constexpr unsigned RoundsWithBarrier = 12;
/// Enough for a row of a tile, the first time that a loop is entered.
constexpr unsigned RoundsAtFirst = 33;
/// Enough to meet what the previous round did.
constexpr unsigned FewRounds = 2;
/// Instructions after which every loop is cut short, and after which the run
/// ends.
constexpr unsigned PlentyOfWork = 3'000;
constexpr unsigned MaxWork = 400'000;

} // namespace

BlockSimulator::BlockSimulator(KernelModel &Model, BlockShape Shape,
                               ArrayRef<const Instruction *> Watched)
    : Forms(Model.Kernel, Model.Start, Model.Cache.of(Shape)), Model(Model),
      Blocks(Model.Flow.order().size()) {
  const LoopInfo &Nest = Model.Kernel.Loops;
  for (const BasicBlock *Block : Model.Flow.order()) {
    const Loop *Around = Nest.getLoopFor(Block);
    Loops[Around].Members.push_back(Block);
    if (Nest.isLoopHeader(Block))
      Loops[Around->getParentLoop()].Members.push_back(Block);
  }
  for (const Instruction *Inst : Watched) {
    WasRun[Inst] = false;
    if (!isAccess(Model.Kernel.op(Inst)))
      for (const Loop *Around = Nest.getLoopFor(Inst->getParent()); Around;
           Around = Around->getParentLoop())
        Loops[Around].HasBarrier = true;
  }
  findNeeded();
}

/// The backward slice of the watched instructions, over data and control.
void BlockSimulator::findNeeded() {
  DenseSet<const Instruction *> Needed;
  SmallVector<const Instruction *, 64> Pending;
  const auto Need = [&](const Value *Used) {
    if (const auto *Inst = dyn_cast<Instruction>(Used);
        Inst && Needed.insert(Inst).second)
      Pending.push_back(Inst);
  };
  for (const Instruction *Inst : make_first_range(WasRun))
    Need(Inst);
  while (!Pending.empty()) {
    const Instruction *Inst = Pending.pop_back_val();
    if (!std::exchange(state(Inst->getParent()).IsNeeded, true))
      for (const Guard &Each : Model.Flow.directGuards(Inst->getParent()))
        Need(Each.Branch);
    const Op Kind = Model.Kernel.op(Inst);
    if (const auto *Phi = dyn_cast<PHINode>(Inst)) {
      for (const auto [Incoming, From] :
           zip(Phi->incoming_values(), Phi->blocks())) {
        Need(Incoming);
        Need(From->getTerminator());
      }
    } else if (isAccess(Kind)) {
      Need(addressOf(*Inst));
    } else if (Forms.inputsOf(*Inst) || WasRun.contains(Inst) ||
               isa<BranchInst>(Inst)) {
      for (const Value *Operand : Inst->operands())
        if (!Operand->getType()->isFloatingPointTy())
          Need(Operand);
    }
  }
  for (const BasicBlock *Block : Model.Flow.order())
    if (BlockState &State = state(Block); State.IsNeeded)
      for (const Instruction &Inst : *Block) {
        if (!Needed.contains(&Inst))
          continue;
        if (const auto *Phi = dyn_cast<PHINode>(&Inst))
          State.Phis.push_back(Phi);
        else if (Inst.isTerminator())
          State.NeedsBranch = true;
        else
          State.Needed.push_back(&Inst);
      }
}

void BlockSimulator::weigh() {
  for (BlockState &State : Blocks) {
    State.Weight = State.Missed = 0;
    State.IsWaiting = false;
  }
  for (const auto &[Inst, HasRun] : WasRun) {
    ++state(Inst->getParent()).Weight;
    state(Inst->getParent()).Missed += !HasRun;
  }
  for (const BasicBlock *Block : reverse(Model.Flow.order().drop_front())) {
    BlockState &Dominator =
        state(Model.Kernel.Dominators.getNode(Block)->getIDom()->getBlock());
    Dominator.Weight += state(Block).Weight;
    Dominator.Missed += state(Block).Missed;
  }
}

void BlockSimulator::run(Observer &Observing, function_ref<void()> BeforeRun) {
  Watching = &Observing;
  unsigned Missed = UINT_MAX;
  for (unsigned Run = 0; Run < MaxRuns && Model.Flow.isReducible(); ++Run) {
    weigh();
    BlockState &Entry = Blocks.front();
    if (!Entry.Missed || std::exchange(Missed, Entry.Missed) == Entry.Missed)
      return;
    BeforeRun();
    Path = {};
    Work = 0;
    IsStopped = false;
    Entry.Waiting = {Forms.Threads.all(), Forms.Threads.all()};
    Entry.IsWaiting = true;
    runMembers(nullptr);
  }
}

void BlockSimulator::runMembers(const Loop *Around) {
  for (const BasicBlock *Block : Loops[Around].Members) {
    if (IsStopped || !state(Block).IsWaiting)
      continue;
    const Loop *Inner = Model.Kernel.Loops.getLoopFor(Block);
    Inner == Around ? runBlock(*Block) : runLoop(*Inner);
  }
}

void BlockSimulator::runLoop(const Loop &Around) {
  LoopState &State = Loops[&Around];
  BlockState &Header = state(Around.getHeader());
  const unsigned Rounds = State.HasBarrier              ? RoundsWithBarrier
                          : State.Entries++ < FewRounds ? RoundsAtFirst
                                                        : FewRounds;
  State.IsLastRound = false;
  for (State.Round = 0; Header.IsWaiting && !IsStopped; ++State.Round) {
    const bool IsSpent = State.Round > FewRounds &&
                         (Work > PlentyOfWork * (State.HasBarrier ? 4 : 1) ||
                          Header.Waiting.Sure.empty());
    if (State.Round < Rounds && !IsSpent) {
      runMembers(&Around);
      continue;
    }
    // One unobserved round with nothing known takes the threads to the exits.
    for (const auto [Phi, Incoming] : zip(Header.Phis, Header.Incoming))
      Incoming = Forms.newSymbol(*Phi);
    if (State.HasBarrier)
      Watching->skipBarriers();
    State.IsLastRound = true;
    ++LastRounds;
    runMembers(&Around);
    --LastRounds;
    Header.IsWaiting = false;
  }
}

IndexForm BlockSimulator::form(const Value *Value) {
  if (const auto Found = Values.find(Value); Found != Values.end())
    return Found->second;
  if (const std::optional<IndexForm> Leaf = Forms.leaf(*Value))
    return *Leaf;
  return Forms.symbolFor(hash_value(Value), {.Source = Value});
}

ThreadSet BlockSimulator::live() const {
  const BasicBlock &Exit = Model.Kernel.Function->back();
  const BlockState &State = Blocks[Model.Flow.position(&Exit)];
  return State.IsWaiting && isa<ReturnInst>(Exit.getTerminator())
             ? Forms.Threads.all() - State.Waiting.May
             : Forms.Threads.all();
}

IndexForm BlockSimulator::evaluate(const Instruction &Inst) {
  if (Model.Kernel.op(&Inst) == Op::Load) {
    const bool IsShared =
        Model.Origins.ofAccess(Inst).Space == MemorySpace::Shared;
    return Forms.opaque(Inst,
                        {form(addressOf(Inst)), {{IsShared ? Epoch : 0}}});
  }
  const auto Operands = Forms.inputsOf(Inst);
  if (!Operands) {
    const std::optional<IndexForm> Leaf = Forms.leaf(Inst);
    return Leaf ? *Leaf : Forms.newSymbol(Inst);
  }
  SmallVector<IndexForm, 3> Inputs;
  for (const Value *Operand : *Operands)
    Inputs.push_back(form(Operand));
  if (const std::optional<IndexForm> Result = Forms.compute(Inst, Inputs))
    return *Result;
  // A clamp to a run-time bound need not bite.
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Inst);
      Extreme && Inputs[0].Base.isConstant() != Inputs[1].Base.isConstant()) {
    const unsigned Index = Inputs[0].Base.isConstant();
    const Comparison Wins(
        Forms, ICmpInst::getNonStrictPredicate(Extreme->getPredicate()),
        bitsOf(Inst), Inputs[Index], Inputs[1 - Index]);
    if (decide(Wins, Forms.Threads.all(), true) == Forms.Threads.all())
      return Inputs[Index];
  }
  const IndexForm Result = Forms.opaque(Inst, Inputs);
  if (const auto *Compare = dyn_cast<ICmpInst>(&Inst)) {
    Comparison Test(Forms, *Compare, Inputs[0], Inputs[1]);
    // `flag != 0` is whatever the flag was computed as.
    const auto Flag = Test.IsNegated && Test.Difference.Terms.size() == 1 &&
                              Test.Difference.Base.isZero() &&
                              Test.Difference.Terms[0].isLinear()
                          ? Tests.find(Test.Difference.Terms[0].Symbols[0])
                          : Tests.end();
    if (Flag != Tests.end())
      Test = Flag->second;
    Tests.try_emplace(Result.Terms[0].Symbols[0], Test);
  }
  return Result;
}

void BlockSimulator::runBlock(const BasicBlock &Block) {
  BlockState &State = state(&Block);
  State.IsWaiting = false;
  Presence Threads = State.Waiting;
  // Where the arms of a branch on unknown data rejoin, its threads are sure
  // again.
  if (Threads.Sure != Threads.May && !Model.Kernel.Loops.isLoopHeader(&Block)) {
    const DomTreeNode *Fork =
        Model.Kernel.Dominators.getNode(&Block)->getIDom();
    for (const Loop *Left = nullptr;
         (Left = Model.Kernel.Loops.getLoopFor(Fork->getBlock())) &&
         !Left->contains(&Block);)
      Fork = Fork->getIDom();
    if (Model.Flow.postDominators().dominates(&Block, Fork->getBlock()))
      Threads.Sure |= state(Fork->getBlock()).LastSure & Threads.May;
  }
  State.LastSure = Threads.Sure;
  for (const auto [Phi, Incoming] : zip(State.Phis, State.Incoming))
    Values[Phi] = Incoming;
  Work += State.Needed.size() + 1;
  IsStopped |= Work > MaxWork;
  for (const Instruction *Inst : State.Needed) {
    if (const auto Watched = WasRun.find(Inst);
        Watched != WasRun.end() && !LastRounds && !IsStopped) {
      Watched->second = true;
      Epoch += !isa<LoadInst>(Inst);
      IsStopped = !Watching->execute(*Inst, Threads);
    }
    if (Inst->getType()->isIntOrPtrTy()) {
      const IndexForm Result = evaluate(*Inst);
      Values[Inst] = Result;
    }
  }
  branch(Block, Threads);
}

unsigned BlockSimulator::preferredSide(const BranchInst &Branch,
                                       const Comparison &Test) {
  if (const Loop *Around = Model.Kernel.Loops.getLoopFor(Branch.getParent());
      Around && Around->isLoopExiting(Branch.getParent())) {
    const LoopState &State = Loops[Around];
    const bool HasCrossedGrid =
        State.Round &&
        Forms.anySymbol(Test.Difference, [&](const Symbol &Each) {
          return Model.Kernel.op(Each.Source) == Op::GridDim &&
                 Model.Start
                     .CoversItems[Model.Kernel.site(Each.Source)->What.Axis];
        });
    return Around->contains(Branch.getSuccessor(0)) ==
           (State.IsLastRound || State.Round >= FewRounds || HasCrossedGrid);
  }
  const auto Interest = [&](unsigned Side) {
    const BasicBlock *Arm = Branch.getSuccessor(Side);
    const bool Rejoins =
        Model.Flow.postDominators().dominates(Arm, Branch.getParent());
    return Rejoins ? std::pair(0U, 0U)
                   : std::pair(state(Arm).Missed, state(Arm).Weight);
  };
  if (Interest(0) != Interest(1))
    return Interest(1) > Interest(0);
  // Of a clamp, take the arm that keeps the index, or else a constant.
  const BasicBlock *Rejoin = Model.Flow.postDominators()
                                 .getNode(Branch.getParent())
                                 ->getIDom()
                                 ->getBlock();
  if (!Rejoin || state(Rejoin).Phis.empty())
    return 0;
  const PHINode &Merged = *state(Rejoin).Phis.front();
  const auto Worth = [&](unsigned Side) {
    const BasicBlock *Arm = Branch.getSuccessor(Side);
    const int Edge =
        Merged.getBasicBlockIndex(Arm == Rejoin ? Branch.getParent() : Arm);
    const Value *Given = Edge < 0 ? &Merged : Merged.getIncomingValue(Edge);
    return std::pair(Model.dependence().of(Given).IsDirect,
                     isa<Constant>(Given));
  };
  return Worth(1) > Worth(0);
}

/// No value unless the test's unknowns are all shared by the block.
std::optional<ThreadSet> BlockSimulator::decide(const Comparison &Test,
                                                const ThreadSet &Among,
                                                bool Wanted) {
  const auto Varies = [&](const Symbol &Each) {
    return !Model.dependence().of(Each).isUniform();
  };
  const auto IsShared = [](const Term &Each) {
    return Each.Coefficient.isConstant();
  };
  if (Test.Difference.isConcrete() ||
      Forms.anySymbol(Test.Difference, Varies) ||
      !all_of(Test.Difference.Terms, IsShared))
    return std::nullopt;
  return Path.decide(Forms, Test, Among, Wanted);
}

void BlockSimulator::branch(const BasicBlock &Block, const Presence &Threads) {
  const auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch)
    return;
  if (Branch->isUnconditional())
    return send(Block, *Branch->getSuccessor(0), Threads);
  if (!state(&Block).NeedsBranch) {
    if (const BasicBlock *Rejoin =
            Model.Flow.postDominators().getNode(&Block)->getIDom()->getBlock())
      send(Block, *Rejoin, Threads);
    return;
  }
  const IndexForm Condition = form(Branch->getCondition());
  Truth Outcome{Threads.May, Threads.May};
  std::optional<ThreadSet> Holds;
  if (Condition.isConcrete()) {
    Holds = Forms.Threads.within(Forms.Threads.wrap(Condition.Base, 1, false),
                                 1, 1);
  } else {
    const auto Known = Condition.Base.isZero()
                           ? Tests.find(Condition.Terms[0].Symbols[0])
                           : Tests.end();
    const Comparison Test =
        Known != Tests.end()
            ? Known->second
            : Comparison(Forms, CmpInst::ICMP_NE, 1, Condition, {});
    Holds = decide(Test, Threads.May, preferredSide(*Branch, Test) == 0);
    if (!Holds)
      Outcome = Test.truth();
  }
  if (Holds)
    Outcome = {*Holds, Threads.May - *Holds};
  send(Block, *Branch->getSuccessor(0),
       {Threads.May & Outcome.MayHold, Threads.Sure - Outcome.MayFail});
  send(Block, *Branch->getSuccessor(1),
       {Threads.May & Outcome.MayFail, Threads.Sure - Outcome.MayHold});
}

void BlockSimulator::send(const BasicBlock &From, const BasicBlock &To,
                          const Presence &Threads) {
  if (Threads.May.empty())
    return;
  BlockState &State = state(&To);
  const bool IsFirst = !std::exchange(State.IsWaiting, true);
  State.Incoming.resize(State.Phis.size());
  for (const auto [Phi, Merged] : zip(State.Phis, State.Incoming)) {
    const int Edge = Phi->getBasicBlockIndex(&From);
    std::optional<IndexForm> Own =
        Edge < 0 ? std::nullopt
                 : std::optional(form(Phi->getIncomingValue(Edge)));
    if (Own && !IsFirst && *Own != Merged)
      Own = (Threads.May & State.Waiting.May).empty()
                ? Forms.select(Threads.May, *Own, Merged)
                : std::nullopt;
    Merged = Own ? *Own : Forms.newSymbol(*Phi);
  }
  State.Waiting = IsFirst ? Threads
                          : Presence{State.Waiting.May | Threads.May,
                                     State.Waiting.Sure | Threads.Sure};
}

} // namespace cudatidy
