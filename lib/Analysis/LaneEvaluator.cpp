#include "Analysis/LaneEvaluator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cudatidy {
namespace {

/// What one round adds to a loop's variable: the sum of Amount * Factor.
struct Increment {
  const Value *Amount;
  int64_t Factor;
};

bool findIncrements(const Value *Next, const PHINode &Variable,
                    SmallVectorImpl<Increment> &Found, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  const auto *Inst = dyn_cast<Instruction>(Next);
  if (Next == &Variable || !Inst || Depth == MaxDepth)
    return Next == &Variable;
  const auto Through = [&](unsigned Operand, int64_t Factor) {
    if (!findIncrements(Inst->getOperand(Operand), Variable, Found, Depth + 1))
      return false;
    Found.push_back({Inst->getOperand(1 - Operand), Factor});
    return true;
  };
  if (isa<SExtInst, ZExtInst, TruncInst>(Inst))
    return findIncrements(Inst->getOperand(0), Variable, Found, Depth + 1);
  if (const auto *Step = dyn_cast<GetElementPtrInst>(Inst))
    return Step->getNumIndices() == 1 &&
           Through(0, Inst->getDataLayout().getTypeAllocSize(
                          Step->getSourceElementType()));
  if (Inst->getOpcode() == Instruction::Sub)
    return Through(0, -1);
  return Inst->getOpcode() == Instruction::Add &&
         (Through(0, 1) || Through(1, 1));
}

/// Strips what turns a bool into a byte and back, and any negation.
const Value *bareCondition(const Value *Condition, bool &IsNegated) {
  while (true) {
    const Value *Inner = nullptr;
    CmpPredicate Predicate;
    if (match(Condition, m_Not(m_Value(Inner))) &&
        Inner->getType()->isIntegerTy(1))
      IsNegated = !IsNegated;
    else if (match(Condition, m_ICmp(Predicate, m_Value(Inner), m_Zero())) &&
             ICmpInst::isEquality(Predicate) &&
             (isa<ZExtInst>(Inner) ||
              (isa<PHINode>(Inner) && Inner->getType()->isIntegerTy(8))))
      IsNegated ^= Predicate == CmpInst::ICMP_EQ;
    else if (!match(Condition, m_ZExt(m_Value(Inner))))
      return Condition;
    Condition = Inner;
  }
}

} // namespace

IndexForm LaneEvaluator::form(const Value *Value) {
  constexpr unsigned MaxNesting = 400;
  if (const auto Found = Known.find(Value); Found != Known.end())
    return Found->second;
  std::optional<IndexForm> Result = Forms.leaf(*Value);
  if (Result && Assumed.BlockIndex && Kernel.op(Value) == Op::BlockIdx)
    Result =
        IndexForm{{Kernel.site(Value)->What.Axis ? 0 : *Assumed.BlockIndex}};
  if (!Result) {
    const SaveAndRestore Deeper(Nesting, Nesting + 1);
    const bool HasForm =
        Nesting < MaxNesting && Value->getType()->isIntOrPtrTy();
    Result =
        HasForm ? compute(*cast<Instruction>(Value)) : Forms.newSymbol(*Value);
  }
  return Known[Value] = *Result;
}

IndexForm LaneEvaluator::compute(const Instruction &Inst) {
  if (const auto *Phi = dyn_cast<PHINode>(&Inst)) {
    // Until it is known, a cycle back to the phi finds a plain symbol.
    Known[Phi] = Forms.newSymbol(*Phi);
    const Loop *Around = Kernel.Loops.getLoopFor(Phi->getParent());
    return Around && Around->getHeader() == Phi->getParent()
               ? computeRecurrence(*Phi, *Around)
               : computeMerge(*Phi);
  }
  if (Assumed.Typical && Kernel.op(&Inst) == Op::Load)
    return Forms.opaque(Inst, form(addressOf(Inst)));
  const auto Operands = Forms.inputsOf(Inst);
  if (!Operands)
    return Forms.newSymbol(Inst);
  SmallVector<IndexForm, 3> Inputs;
  for (const Value *Operand : *Operands)
    Inputs.push_back(form(Operand));
  std::optional<IndexForm> Result = Forms.compute(Inst, Inputs);
  if (!Result && Assumed.Typical)
    Result = approximate(Inst, Inputs);
  return Result ? *Result : Forms.opaque(Inst, Inputs);
}

IndexForm LaneEvaluator::computeRecurrence(const PHINode &Phi,
                                           const Loop &Around) {
  const BasicBlock *Latch = Around.getLoopLatch();
  const BasicBlock *Before = Around.getLoopPredecessor();
  if (!Latch || !Before)
    return Known[&Phi];
  const IndexForm First = form(Phi.getIncomingValueForBlock(Before));
  const Value *Next = Phi.getIncomingValueForBlock(Latch);
  SmallVector<Increment, 2> Increments;
  if (!findIncrements(Next, Phi, Increments)) {
    const bool Halves =
        match(Next, m_Shr(m_Specific(&Phi), m_ConstantInt())) ||
        match(Next, m_IDiv(m_Specific(&Phi), m_StrictlyPositive()));
    if (Halves && First.isConcrete() && First.Base.min() >= 0 &&
        isInt<48>(First.Base.max()))
      return Forms.newSymbol(
          {Symbol::Opaque, &Phi, &Around, {0, First.Base.max()}});
    return Known[&Phi];
  }
  IndexForm Step;
  for (const auto &[Amount, Factor] : Increments)
    Step = Forms.add(Step, Forms.scale(form(Amount), {Factor}));
  if (!Forms.changesIn(Step, Around)) {
    const IndexForm Rounds = Forms.symbolFor(
        hash_value(&Around), {Symbol::Iteration, nullptr, &Around, {0}});
    if (const std::optional<IndexForm> Moved = Forms.multiply(Step, Rounds))
      return Forms.add(First, *Moved);
  }
  // The sum of the steps so far varies between threads only if a step does.
  if (Increments.size() != 1)
    return Known[&Phi];
  const int64_t Unit = std::gcd(Step.termDivisor(), Step.Base.divisor());
  return Forms.add(First,
                   Forms.scale(Forms.newSymbol({Symbol::Opaque,
                                                Increments[0].Amount, &Around}),
                               {Unit}));
}

IndexForm LaneEvaluator::computeMerge(const PHINode &Phi) {
  std::optional<IndexForm> Merged;
  ThreadSet Covered;
  for (const auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    const ThreadSet Arriving = reach(From, Phi.getParent());
    if (Arriving.empty())
      continue;
    const IndexForm Own = form(Incoming);
    const bool LeavesItsLoop = Forms.anySymbol(Own, [&](const Symbol &Each) {
      return Each.Scope && !Each.Scope->contains(Phi.getParent());
    });
    if (LeavesItsLoop ||
        (Merged && Own != *Merged && !(Arriving & Covered).empty())) {
      const int64_t Unit = commonDivisor(Phi);
      return Forms.scale(Known[&Phi], {Unit});
    }
    Merged = Merged ? Forms.select(Arriving, Own, *Merged) : Own;
    if (!Merged)
      break;
    Covered |= Arriving;
  }
  return Merged.value_or(Known[&Phi]);
}

/// 32 for `n % 32 ? n / 32 * 32 + 32 : n`.
int64_t LaneEvaluator::commonDivisor(const PHINode &Phi) {
  uint64_t Common = 0;
  for (const auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    const IndexForm Own = form(Incoming);
    uint64_t Divisor = std::gcd(Own.termDivisor(), Own.Base.divisor());
    // An `if` with no else leads here straight from its test.
    const BasicBlock *Fork =
        From->getSingleSuccessor() ? From->getSinglePredecessor() : From;
    const auto *Branch =
        Fork ? cast<BranchInst>(Fork->getTerminator()) : nullptr;
    CmpPredicate Predicate;
    const BinaryOperator *Rest = nullptr;
    if (Branch && Branch->isConditional() &&
        match(Branch->getCondition(),
              m_ICmp(Predicate, m_BinOp(Rest), m_Zero())) &&
        ICmpInst::isEquality(Predicate) && Rest->getOperand(0) == Incoming &&
        Branch->getSuccessor(Predicate == CmpInst::ICMP_NE) ==
            (Fork == From ? Phi.getParent() : From))
      if (const IndexForm Second = form(Rest->getOperand(1));
          Second.isConstant()) {
        if (match(Rest, m_IRem(m_Value(), m_Value())))
          Divisor = Second.Base.Offset;
        else if (Rest->getOpcode() == Instruction::And &&
                 isMask_64(Second.Base.Offset))
          Divisor = Second.Base.Offset + 1;
      }
    Common = std::gcd(Common, Divisor);
  }
  return Common && isUInt<24>(Common) ? Common : 1;
}

std::optional<IndexForm>
LaneEvaluator::approximate(const Instruction &Inst,
                           ArrayRef<IndexForm> Inputs) {
  const auto HasSharedTerms = [&](const IndexForm &Form) {
    return !Forms.anySymbol(Form, std::not_fn(Assumed.Typical)) &&
           all_of(Form.Terms, [](const Term &Each) {
             return Each.Coefficient.isConstant();
           });
  };
  if (!isa<MinMaxIntrinsic>(Inst) && !Inst.isIntDivRem() &&
      !isa<LShrOperator, AShrOperator>(Inst))
    return std::nullopt;
  if (!all_of(Inputs, HasSharedTerms))
    return std::nullopt;
  if (isa<MinMaxIntrinsic>(Inst)) {
    if (Inputs[0].Base.isConstant() == Inputs[1].Base.isConstant())
      return std::nullopt;
    return Inputs[Inputs[0].Base.isConstant()];
  }
  if (Inputs[0].Base.isConstant() || !Inputs[1].Base.isConstant())
    return std::nullopt;
  const IndexForm Rest = Forms.symbolFor(
      hash_combine(Inst.getOpcode(), IndexForm{{}, Inputs[0].Terms}.hash(),
                   Inputs[1].hash()),
      {Symbol::Shared, &Inst, Forms.scopeOf(Inputs), {0}});
  const bool IsRemainder =
      is_contained({Instruction::URem, Instruction::SRem}, Inst.getOpcode());
  if (!Inputs[1].isConstant()) {
    // Only a run of neighbours can be expected to stay within one row.
    if (std::abs(Inputs[0].Base.Scale) != 1 || Inst.isShift())
      return std::nullopt;
    return IsRemainder ? Forms.add(Rest, {Inputs[0].Base}) : Rest;
  }
  const IndexForm Start{Forms.Threads.add(
      Inputs[0].Base, {-std::min<int64_t>(Inputs[0].Base.min(), 0)})};
  const std::optional<IndexForm> First =
      Forms.compute(Inst, {Start, Inputs[1]});
  return First && !IsRemainder ? Forms.add(Rest, *First) : First;
}

std::optional<Comparison> LaneEvaluator::comparison(const Value *Condition) {
  bool IsNegated = false;
  const auto *Compare = dyn_cast<ICmpInst>(bareCondition(Condition, IsNegated));
  if (!Compare)
    return std::nullopt;
  const IndexForm Left = form(Compare->getOperand(0));
  return Comparison(
      Forms,
      IsNegated ? Compare->getInversePredicate() : Compare->getPredicate(),
      bitsOf(*Compare->getOperand(0)), Left, form(Compare->getOperand(1)));
}

Truth LaneEvaluator::truth(const Value *Condition, unsigned Depth) {
  constexpr unsigned MaxDepth = 6;
  if (const auto Found = Truths.find(Condition); Found != Truths.end())
    return Found->second;
  bool IsNegated = false;
  const Value *Bare = bareCondition(Condition, IsNegated);
  Truth Result{all(), all()};
  if (const auto *Number = dyn_cast<ConstantInt>(Bare)) {
    (Number->isZero() ? Result.MayHold : Result.MayFail) = {};
  } else if (isa<ICmpInst>(Bare)) {
    Result = comparison(Bare)->truth();
  } else if (const auto *Phi = dyn_cast<PHINode>(Bare);
             Phi && Depth < MaxDepth &&
             !Kernel.Loops.isLoopHeader(Phi->getParent())) {
    Result = {};
    for (const auto [Incoming, From] :
         zip(Phi->incoming_values(), Phi->blocks())) {
      const ThreadSet Arriving = reach(From, Phi->getParent());
      const Truth Own = truth(Incoming, Depth + 1);
      Result.MayHold |= Own.MayHold & Arriving;
      Result.MayFail |= Own.MayFail & Arriving;
    }
  }
  return Truths[Condition] = IsNegated ? !Result : Result;
}

ThreadSet LaneEvaluator::reach(const BasicBlock *From, const BasicBlock *To) {
  const ThreadSet Present = reach(From);
  const auto *Branch = cast<BranchInst>(From->getTerminator());
  if (Branch->isUnconditional() || Present.empty() ||
      Branch->getSuccessor(0) == Branch->getSuccessor(1))
    return Present;
  const Truth Outcome = truth(Branch->getCondition());
  return Present &
         (To == Branch->getSuccessor(0) ? Outcome.MayHold : Outcome.MayFail);
}

ThreadSet LaneEvaluator::computeReach(const BasicBlock &Block) {
  if (Block.isEntryBlock())
    return all();
  ThreadSet Arriving;
  for (const BasicBlock *From : predecessors(&Block))
    if (Flow.position(From) < Flow.position(&Block))
      Arriving |= reach(From, &Block);
    else if (!Kernel.Dominators.dominates(&Block, From))
      return all();
  return Arriving;
}

ThreadSet LaneEvaluator::reach(const BasicBlock *Block) {
  const unsigned Position = Flow.position(Block);
  if (Position < Reach.size())
    return Reach[Position];
  // A loop's step can ask about a block further on.
  if (IsExtendingReach)
    return all();
  const SaveAndRestore Extending(IsExtendingReach, true);
  while (Reach.size() <= Position) {
    const ThreadSet Arriving = computeReach(*Flow.order()[Reach.size()]);
    Reach.push_back(Arriving);
  }
  return Reach[Position];
}

const Loop *LaneEvaluator::shortStepLoop(const Term &Each,
                                         int64_t Limit) const {
  const Symbol &Counter = Forms.symbol(Each.Symbols[0]);
  const bool IsShort = Each.isLinear() && Each.Coefficient.isConstant() &&
                       std::abs(Each.Coefficient.Offset) < Limit;
  return IsShort && Counter.Kind == Symbol::Iteration ? Counter.Scope : nullptr;
}

std::optional<int64_t> LaneEvaluator::tripCount(const Loop &Counted) {
  const auto *Test = cast<BranchInst>(Counted.getHeader()->getTerminator());
  if (Test->isUnconditional() || Counted.contains(Test->getSuccessor(1)))
    return std::nullopt;
  const std::optional<Comparison> Stays = comparison(Test->getCondition());
  if (!Stays || Stays->Difference.Terms.size() != 1 ||
      (Stays->IsEquality && !Stays->IsNegated))
    return std::nullopt;
  const Term &Only = Stays->Difference.Terms.front();
  const Symbol &Rounds = Forms.symbol(Only.Symbols[0]);
  if (!Only.isLinear() || Rounds.Kind != Symbol::Iteration ||
      Rounds.Scope != &Counted || Only.Coefficient.min() <= 0)
    return std::nullopt;
  return std::max<int64_t>(
      divideCeilSigned(-Stays->Difference.Base.min(), Only.Coefficient.min()),
      0);
}

} // namespace cudatidy
