// One rule for each operator: the index form of its result.

#include "Analysis/Comparison.h"
#include "Analysis/IndexForm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cudatidy {
namespace {

/// Sums of many unknowns help nobody, and would make long chains quadratic.
constexpr size_t MaxTerms = 24;

int64_t fold(unsigned Opcode, int64_t Left, int64_t Right) {
  const auto UnsignedLeft = static_cast<uint64_t>(Left);
  // The GPU clamps a shift's count, where a CPU wraps it.
  const bool ShiftsAllOut = !isUInt<6>(Right);
  switch (Opcode) {
  case Instruction::And:
    return Left & Right;
  case Instruction::Or:
    return Left | Right;
  case Instruction::Xor:
    return Left ^ Right;
  case Instruction::Shl:
    return ShiftsAllOut ? 0 : UnsignedLeft << Right;
  case Instruction::LShr:
    return ShiftsAllOut ? 0 : UnsignedLeft >> Right;
  case Instruction::AShr:
    return Left >> (ShiftsAllOut ? 63 : Right);
  case Instruction::UDiv:
    return Right ? UnsignedLeft / Right : 0;
  case Instruction::URem:
    return Right ? UnsignedLeft % Right : 0;
  case Instruction::SDiv:
    return Right == -1 ? -UnsignedLeft : Right ? Left / Right : 0;
  default:
    return Right == -1 || !Right ? 0 : Left % Right;
  }
}

ThreadFn fold(ThreadFunctions &Threads, unsigned Opcode, ThreadFn Left,
              ThreadFn Right) {
  return Threads.apply(Left, Right, Opcode, [&](int64_t A, int64_t B) {
    return fold(Opcode, A, B);
  });
}

} // namespace

std::optional<IndexForm> FormAlgebra::leaf(const Value &Value) {
  if (const auto *Number = dyn_cast<ConstantInt>(&Value))
    return IndexForm{{Number->getValue().sextOrTrunc(64).getSExtValue()}};
  if (isa<ConstantPointerNull>(Value))
    return IndexForm();
  if (!isa<Instruction>(Value) || isa<AllocaInst>(Value))
    return symbolFor(hash_value(&Value), {.Source = &Value});
  const Site *Origin = isa<CallInst>(Value) ? Kernel.site(&Value) : nullptr;
  if (!Origin)
    return std::nullopt;
  const unsigned Axis = Origin->What.Axis;
  const hash_code Register = hash_combine(Origin->What.Kind, Axis);
  switch (Origin->What.Kind) {
  case Op::ThreadIdx:
    return IndexForm{Threads.coordinate(Axis)};
  case Op::LinearThread:
    return IndexForm{Threads.linear()};
  case Op::BlockDim:
    return IndexForm{{Threads.shape().Size[Axis]}};
  case Op::BlockIdx:
    if (Start.Grid[Axis] == 1)
      return IndexForm();
    return symbolFor(Register, {Symbol::BlockIndex,
                                &Value,
                                nullptr,
                                {0, Start.Grid[Axis] ? Start.Grid[Axis] - 1
                                                     : Interval::Infinity}});
  case Op::GridDim:
    return symbolFor(Register,
                     {.Source = &Value, .Range = {1, Interval::Infinity}});
  case Op::Argument:
  case Op::CallerValue:
  case Op::TemplateConstant:
  case Op::Uniform:
    return symbolFor(hash_value(&Value),
                     {.Source = &Value, .Range = Origin->Range});
  default:
    return std::nullopt;
  }
}

std::optional<ArrayRef<Use>>
FormAlgebra::inputsOf(const Instruction &Inst) const {
  if (isa<BinaryOperator, CastInst, CmpInst, SelectInst, GetElementPtrInst>(
          Inst))
    return ArrayRef(Inst.op_begin(), Inst.op_end());
  const auto *Call = dyn_cast<CallInst>(&Inst);
  if (Call &&
      (isa<MinMaxIntrinsic>(Call) || Kernel.op(Call) == Op::ShuffleIndex))
    return ArrayRef(Call->arg_begin(), Call->arg_end());
  return std::nullopt;
}

std::optional<IndexForm> FormAlgebra::compute(const Instruction &Inst,
                                              ArrayRef<IndexForm> Inputs) {
  if (!Inst.getType()->isIntOrPtrTy() ||
      any_of(Inputs, [](const IndexForm &Each) {
        return Each.Terms.size() > MaxTerms;
      }))
    return std::nullopt;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Inst))
    return computeBinary(*Binary, Inputs[0], Inputs[1]);
  switch (Inst.getOpcode()) {
  case Instruction::GetElementPtr: {
    if (Inputs.size() != 2)
      return std::nullopt;
    const int64_t Bytes = Inst.getDataLayout().getTypeAllocSize(
        cast<GetElementPtrInst>(Inst).getSourceElementType());
    return add(Inputs[0], scale(Inputs[1], {Bytes}));
  }
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return Inputs[0];
  case Instruction::Trunc:
    return Inputs[0].isConcrete() || bitsOf(Inst) >= 16
               ? std::optional(Inputs[0])
               : std::nullopt;
  case Instruction::ZExt:
  case Instruction::SExt:
    if (!Inputs[0].isConcrete())
      return Inputs[0];
    return IndexForm{Threads.wrap(Inputs[0].Base, bitsOf(*Inst.getOperand(0)),
                                  isa<SExtInst>(Inst))};
  case Instruction::ICmp: {
    const Truth Outcome =
        Comparison(*this, cast<ICmpInst>(Inst), Inputs[0], Inputs[1]).truth();
    if (!Outcome.isKnown())
      return std::nullopt;
    return IndexForm{Threads.select(Outcome.MayHold, {1}, {0})};
  }
  case Instruction::Select: {
    if (!Inputs[0].isConcrete())
      return std::nullopt;
    const ThreadFn Condition = Threads.wrap(Inputs[0].Base, 1, false);
    if (Condition.isConstant())
      return Inputs[Condition.Offset ? 1 : 2];
    return select(Threads.within(Condition, 1, 1), Inputs[1], Inputs[2]);
  }
  case Instruction::Call: {
    if (isa<MinMaxIntrinsic>(Inst))
      return extreme(Inst, Inputs[0], Inputs[1]);
    // A shuffle of what the warp already shares changes nothing.
    const IndexForm &Sent = Inputs[1];
    const bool IsShared = Sent.isConcrete() &&
                          !(Sent.Base.Table && Sent.Base.Table->VariesInWarp);
    return IsShared ? std::optional(Sent) : std::nullopt;
  }
  default:
    return std::nullopt;
  }
}

std::optional<IndexForm> FormAlgebra::computeBinary(const BinaryOperator &Inst,
                                                    const IndexForm &Left,
                                                    const IndexForm &Right) {
  const unsigned Opcode = Inst.getOpcode();
  const unsigned Bits = bitsOf(Inst);
  if (Opcode == Instruction::Add)
    return add(Left, Right);
  if (Opcode == Instruction::Sub)
    return subtract(Left, Right);
  if (Opcode == Instruction::Mul)
    return multiply(Left, Right);
  const bool IsSigned = !is_contained(
      {Instruction::UDiv, Instruction::URem, Instruction::LShr}, Opcode);
  const ThreadFn Second = Threads.wrap(Right.Base, Bits, IsSigned);
  if (Opcode == Instruction::Shl && Right.isConcrete())
    return scale(Left, fold(Threads, Opcode, {1}, Second));
  if (Left.isConcrete() && Right.isConcrete())
    return IndexForm{
        fold(Threads, Opcode, Threads.wrap(Left.Base, Bits, IsSigned), Second)};
  if (Inst.isBitwiseLogicOp() && Left.isConcrete())
    return bitwise(Opcode, Right, Threads.wrap(Left.Base, Bits, true));
  if (Inst.isBitwiseLogicOp() && Right.isConcrete())
    return bitwise(Opcode, Left, Second);
  if (!Right.isConstant() || Second.Offset < 0)
    return std::nullopt;
  if (Inst.isShift())
    return Second.Offset < 62
               ? divide(Inst, Left, int64_t(1) << Second.Offset, false)
               : std::nullopt;
  if (!Inst.isIntDivRem() || !Second.Offset)
    return std::nullopt;
  return divide(Inst, Left, Second.Offset,
                Opcode == Instruction::URem || Opcode == Instruction::SRem);
}

/// (256 * b + tid) / 32 is 8 * b + tid / 32, and the remainder is tid % 32.
/// The dividend is taken not to be negative.
std::optional<IndexForm> FormAlgebra::divide(const BinaryOperator &Inst,
                                             const IndexForm &Left,
                                             int64_t Divisor,
                                             bool WantsRemainder) {
  IndexForm Quotient;
  if (Left.termDivisor() % Divisor == 0) {
    SmallVector<Term, 8> Terms(Left.Terms);
    for (Term &Each : Terms)
      Each.Coefficient = Threads.floorDivide(Each.Coefficient, Divisor);
    Quotient = make(Threads.floorDivide(Left.Base, Divisor), Terms);
  } else if (Left.Base.isConstant() && all_of(Left.Terms, [](const Term &Each) {
               return Each.Coefficient.isConstant();
             })) {
    // One symbol serves both, so that n - n % 256 is a multiple of 256.
    const int64_t Lowest =
        termRange(Left).Low + Left.Base.Offset >= 0 ? 0 : -Interval::Infinity;
    Quotient = symbolFor(
        hash_combine(Left.hash(), Divisor),
        {Symbol::Opaque, Inst.getOperand(0), scopeOf(Left), {Lowest}});
  } else {
    return std::nullopt;
  }
  return WantsRemainder ? subtract(Left, scale(Quotient, {Divisor})) : Quotient;
}

/// The symbolic part ends in zero bits, so a mask may concern the base alone.
std::optional<IndexForm>
FormAlgebra::bitwise(unsigned Opcode, const IndexForm &Left, ThreadFn Right) {
  const int64_t Unit = int64_t(1)
                       << std::min(countr_zero(Left.termDivisor()), 62);
  const bool IsLow = Right.min() >= 0 && Right.max() < Unit;
  const bool KeepsHigh = Right.max() < 0 && Right.min() >= -Unit;
  if (!IsLow && !(KeepsHigh && Opcode == Instruction::And))
    return std::nullopt;
  const ThreadFn Base = fold(Threads, Opcode, Left.Base, Right);
  return Opcode == Instruction::And && IsLow ? IndexForm{Base}
                                             : IndexForm{Base, Left.Terms};
}

std::optional<IndexForm> FormAlgebra::extreme(const Instruction &Inst,
                                              const IndexForm &Left,
                                              const IndexForm &Right) {
  const Truth LeftWins =
      Comparison(*this,
                 ICmpInst::getNonStrictPredicate(
                     cast<MinMaxIntrinsic>(Inst).getPredicate()),
                 bitsOf(Inst), Left, Right)
          .truth();
  if (!LeftWins.isKnown())
    return std::nullopt;
  if (LeftWins.MayHold.empty() || LeftWins.MayFail.empty())
    return LeftWins.MayFail.empty() ? Left : Right;
  return select(LeftWins.MayHold, Left, Right);
}

IndexForm FormAlgebra::opaque(const Instruction &Inst,
                              ArrayRef<IndexForm> Inputs) {
  Symbol Result{.Source = &Inst, .Scope = scopeOf(Inputs)};
  hash_code Key = hash_combine(Inst.getOpcode(), Inst.getType());
  for (const IndexForm &Input : Inputs)
    Key = hash_combine(Key, Input.hash());
  const auto Bound =
      find_if(Inputs, [](const IndexForm &Each) { return Each.isConstant(); });
  const int64_t Constant = Bound == Inputs.end() ? 0 : Bound->Base.Offset;
  int64_t Factor = 1;
  if (const auto *Compare = dyn_cast<CmpInst>(&Inst)) {
    Key = hash_combine(Key, Compare->getPredicate());
    Result.Range = {0, 1};
  } else if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Inst)) {
    Key = hash_combine(Key, Extreme->getPredicate());
    if (Bound != Inputs.end() && isInt<48>(Constant))
      (ICmpInst::isLT(Extreme->getPredicate()) ? Result.Range.High
                                               : Result.Range.Low) = Constant;
    // The lesser of two multiples of 256 is one too.
    uint64_t Common = 0;
    for (const IndexForm &Input : Inputs)
      Common =
          std::gcd(Common, std::gcd(Input.termDivisor(), Input.Base.divisor()));
    // So is `max(1 << k, 256)`.
    if (ICmpInst::isGT(Extreme->getPredicate()) && isPowerOf2_64(Constant) &&
        any_of(Extreme->args(), [](const Value *Each) {
          return match(Each, m_Shl(m_One(), m_Value()));
        }))
      Common = Constant;
    if (Common > 1 && isUInt<32>(Common)) {
      Factor = Common;
      Result.Range = {};
    }
  } else if (Inst.getOpcode() == Instruction::And && Constant &&
             isInt<48>(Constant)) {
    Factor = Constant & -Constant;
    if (Constant > 0)
      Result.Range = {0, Constant / Factor};
  } else if (is_contained({Instruction::URem, Instruction::SRem},
                          Inst.getOpcode())) {
    Result.Range = {0, Inputs[1].isConstant() && Constant > 0 &&
                               isInt<48>(Constant)
                           ? Constant - 1
                           : Interval::Infinity};
  }
  return scale(symbolFor(Key, Result), {Factor});
}

} // namespace cudatidy
