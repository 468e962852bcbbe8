#include "Cuda/Assumptions.h"
#include <numeric>

using namespace clang;

namespace cudatidy {
namespace {

HostProduct exactly(int64_t Number) { return {Number, {}, {Number, Number}}; }

/// A value of which only a divisor and bounds are known.
HostProduct opaque(HostRef Value, int64_t Divisor = 1, Interval Range = {}) {
  return {std::max<int64_t>(Divisor, 1), {Value}, Range};
}

/// Whether `Left Operator Right` always holds, or never, or neither.
Interval compare(BinaryOperatorKind Operator, const HostProduct &Left,
                 const HostProduct &Right) {
  const Interval Difference =
      Left.equals(Right) ? Interval{0, 0} : Left.Range + -Right.Range;
  const auto MayBe = [&](BinaryOperatorKind Relation) {
    return (Difference.Low < 0 &&
            llvm::is_contained({BO_LT, BO_LE, BO_NE}, Relation)) ||
           (Difference.High > 0 &&
            llvm::is_contained({BO_GT, BO_GE, BO_NE}, Relation)) ||
           (!(Difference & Interval{0, 0}).isEmpty() &&
            llvm::is_contained({BO_LE, BO_GE, BO_EQ}, Relation));
  };
  return {!MayBe(BinaryOperator::negateComparisonOp(Operator)),
          MayBe(Operator)};
}

/// The operators that only constants get through.
std::optional<int64_t> fold(BinaryOperatorKind Operator, int64_t Left,
                            int64_t Right) {
  switch (Operator) {
  case BO_Div:
    return Right ? std::optional(Left / Right) : std::nullopt;
  case BO_Rem:
    return Right ? std::optional(Left % Right) : std::nullopt;
  case BO_And:
    return Left & Right;
  case BO_Or:
    return Left | Right;
  case BO_Xor:
    return Left ^ Right;
  default:
    return std::nullopt;
  }
}

HostProduct apply(HostRef Value, HostProduct Left, HostProduct Right) {
  auto Operator = static_cast<BinaryOperatorKind>(Value->Number);
  if (BinaryOperator::isShiftOp(Operator) && Right.isConstant() &&
      llvm::isUInt<5>(Right.Factor)) {
    Right = exactly(int64_t(1) << Right.Factor);
    Operator = Operator == BO_Shl ? BO_Mul : BO_Div;
  }
  if (BinaryOperator::isLogicalOp(Operator)) {
    const auto Combine = [&](int64_t A, int64_t B) {
      return Operator == BO_LAnd ? A && B : A || B;
    };
    return opaque(Value, 1,
                  {Combine(Left.Range.Low, Right.Range.Low),
                   Combine(Left.Range.High, Right.Range.High)});
  }
  if (Value->isTest())
    return opaque(Value, 1, compare(Operator, Left, Right));
  if (BinaryOperator::isAdditiveOp(Operator))
    return opaque(Value, std::gcd(Left.Factor, Right.Factor),
                  Left.Range +
                      (Operator == BO_Add ? Right.Range : -Right.Range));
  if (Operator == BO_Mul &&
      !llvm::MulOverflow(Left.Factor, Right.Factor, Left.Factor) &&
      Left.Unknowns.size() + Right.Unknowns.size() <= 8) {
    llvm::append_range(Left.Unknowns, Right.Unknowns);
    Left.Range = Left.Range * Right.Range;
    return Left;
  }
  if (Left.isConstant() && Right.isConstant())
    if (const std::optional<int64_t> Folded =
            fold(Operator, Left.Factor, Right.Factor))
      return exactly(*Folded);
  if (const std::optional<HostProduct> Quotient = Left.dividedBy(Right);
      Quotient && (Operator == BO_Div || Operator == BO_Rem))
    return Operator == BO_Div ? *Quotient : exactly(0);
  // `(n + 31) & ~31`
  if (Operator == BO_And && Right.isConstant())
    return opaque(Value, Right.Factor & -Right.Factor);
  return opaque(Value);
}

} // namespace

std::optional<HostProduct>
HostProduct::dividedBy(const HostProduct &Divisor) const {
  if (Divisor.Factor <= 0 || Factor % Divisor.Factor)
    return std::nullopt;
  HostProduct Quotient{Factor / Divisor.Factor, Unknowns};
  for (const HostRef Unknown : Divisor.Unknowns) {
    auto *Found = llvm::find(Quotient.Unknowns, Unknown);
    if (Found == Quotient.Unknowns.end())
      return std::nullopt;
    Quotient.Unknowns.erase(Found);
  }
  return Quotient.isConstant() ? exactly(Quotient.Factor) : Quotient;
}

/// 32 for `n % 32` and `n & 31`; 1 for what is no remainder.
int64_t Assumptions::modulusOf(HostRef Value, Fact *Latest) {
  if (!Value->isOperation(BO_Rem) && !Value->isOperation(BO_And))
    return 1;
  const HostProduct Second = estimate(Value->Parts[1], Latest);
  const int64_t Divisor = Second.Factor + Value->isOperation(BO_And);
  const bool IsRemainder =
      Divisor > 0 && llvm::isInt<24>(Divisor) &&
      (Value->isOperation(BO_Rem) ||
       (Second.isConstant() && llvm::isPowerOf2_64(Divisor)));
  return IsRemainder ? Divisor : 1;
}

HostProduct Assumptions::derive(HostRef Value, Fact *Latest) {
  ArrayRef<HostRef> Parts = Value->Parts;
  switch (Value->Kind) {

  case HostValue::Operation: {
    HostProduct Left = estimate(Parts[0], Latest);
    return apply(Value, std::move(Left), estimate(Parts[1], Latest));
  }
  case HostValue::Least:
  case HostValue::Greatest: {
    const HostProduct Left = estimate(Parts[0], Latest);
    const HostProduct Right = estimate(Parts[1], Latest);
    const bool IsLeast = Value->Kind == HostValue::Least;
    for (const auto &[Winner, Other] :
         {std::tie(Left, Right), std::tie(Right, Left)})
      if (compare(IsLeast ? BO_LE : BO_GE, Winner, Other).Low)
        return Winner;
    const Interval Both = Left.Range & Right.Range,
                   Any = Left.Range | Right.Range;
    return opaque(Value, std::gcd(Left.Factor, Right.Factor),
                  IsLeast ? Interval{Any.Low, Both.High}
                          : Interval{Both.Low, Any.High});
  }
  case HostValue::Choice: {
    // `if (n % 32) n = (n / 32 + 1) * 32;`
    if (const HostRef Test = Parts[0];
        Parts.size() == 3 &&
        (Test->isOperation(BO_EQ) || Test->isOperation(BO_NE)) &&
        Test->Parts[1]->Kind == HostValue::Constant &&
        !Test->Parts[1]->Number) {
      const unsigned IfZero = Test->isOperation(BO_EQ) ? 2 : 1;
      if (const int64_t Divisor = modulusOf(Test->Parts[0], Latest);
          Divisor > 1 && Test->Parts[0]->Parts[0] == Parts[IfZero] &&
          !estimate(Test, Latest).isConstant() &&
          estimate(Parts[3 - IfZero], Latest).Factor % Divisor == 0)
        return opaque(Value, Divisor);
    }
    const HostRef Place = Parts.consume_front();
    const Interval Places =
        estimate(Place, Latest).Range & Interval{0, std::ssize(Parts) - 1};
    if (Places.isEmpty())
      return opaque(Value);
    Parts = Parts.slice(Places.Low, Places.High - Places.Low + 1);
    [[fallthrough]];
  }
  case HostValue::Merge: {
    HostProduct Common = estimate(Parts.consume_front(), Latest);
    for (const HostRef Each : Parts)
      if (const HostProduct Other = estimate(Each, Latest);
          !Other.equals(Common))
        Common = opaque(Value, std::gcd(Common.Factor, Other.Factor),
                        Common.Range | Other.Range);
    return Common;
  }
  default:
    return opaque(Value);
  }
}

HostProduct Assumptions::estimate(HostRef Value, Fact *Latest) {
  // So large a number has probably wrapped in the program's own arithmetic.
  const auto Checked = [&](const HostProduct &Result) {
    return llvm::isInt<48>(Result.Factor) ? Result : opaque(Value);
  };
  if (Value->Kind == HostValue::Constant)
    return Checked(exactly(Value->Number));
  // A fact says nothing of the values that its subject is no part of.
  while (Latest->Value && Latest->Value != Value &&
         Latest->Value->Depth >= Value->Depth)
    Latest = Latest->Earlier.get();
  if (const auto Found = Latest->Estimates.find(Value);
      Found != Latest->Estimates.end())
    return Found->second;
  HostProduct Result = Checked(derive(Value, Latest));
  for (const Fact *Each = Latest; Each && !Result.isConstant();
       Each = Each->Earlier.get()) {
    if (Each->Value != Value)
      continue;
    Result.Range = Result.Range & Each->Range;
    if (Result.Factor % Each->Divisor && llvm::isInt<24>(Result.Factor))
      Result =
          opaque(Value, std::lcm(Result.Factor, Each->Divisor), Result.Range);
  }
  return Latest->Estimates[Value] =
             Result.Range.isPoint() ? exactly(Result.Range.Low) : Result;
}

void Assumptions::add(HostRef Value, Interval Range, int64_t Divisor) {
  Latest = std::make_shared<Fact>(Fact{Value, Range, Divisor, Latest,
                                       Latest->Count + 1,
                                       decltype(Fact::Estimates)()});
}

HostRef Assumptions::resolve(HostRef Value) const {
  if (Value->Kind != HostValue::Choice)
    return Value;
  const HostProduct Place = estimate(Value->Parts.front());
  return Place.isConstant() &&
                 static_cast<uint64_t>(Place.Factor) < Value->Parts.size() - 1
             ? resolve(Value->Parts[Place.Factor + 1])
             : Value;
}

bool Assumptions::assumeWithin(HostRef Value, Interval Range) {
  if (Value->isTest() && Range.isPoint())
    return assume(Value, Range.Low);
  const Interval Before = estimate(Value).Range;
  if ((Before & Range) != Before)
    add(Value, Range);
  return !(Before & Range).isEmpty();
}

bool Assumptions::assume(HostRef Test, bool Holds) {
  // An endless run of error checks must not make each question slow.
  constexpr size_t MaxFacts = 256;
  if (const HostProduct Known = estimate(Test); Known.isConstant())
    return (Known.Factor != 0) == Holds;
  if (Latest->Count > MaxFacts || !Test->isTest())
    return true;
  add(Test, {Holds, Holds});
  const auto Operator = static_cast<BinaryOperatorKind>(Test->Number);
  const HostRef Left = Test->Parts[0], Right = Test->Parts[1];
  if (BinaryOperator::isLogicalOp(Operator))
    return (Operator == BO_LAnd) != Holds ||
           (assume(Left, Holds) && assume(Right, Holds));
  const BinaryOperatorKind Relation =
      Holds ? Operator : BinaryOperator::negateComparisonOp(Operator);
  return assumeComparison(Relation, Left, Right) &&
         assumeComparison(BinaryOperator::reverseComparisonOp(Relation), Right,
                          Left);
}

/// Learns about Left.
bool Assumptions::assumeComparison(BinaryOperatorKind Operator, HostRef Left,
                                   HostRef Right) {
  const Interval Limit = estimate(Right).Range;
  const auto Moved = [&](int64_t Distance) {
    return Limit + Interval{Distance, Distance};
  };
  if (Operator == BO_LT || Operator == BO_LE)
    return assumeWithin(Left, {.High = Moved(Operator == BO_LT ? -1 : 0).High});
  if (Operator == BO_GT || Operator == BO_GE)
    return assumeWithin(Left, {.Low = Moved(Operator == BO_GT).Low});
  if (Operator == BO_NE)
    return !Limit.isPoint() || estimate(Left).Range.Low != Limit.Low ||
           assumeWithin(Left, Left->isTest() ? Moved(1)
                                             : Interval{.Low = Limit.Low + 1});
  if (const int64_t Divisor = modulusOf(Left, Latest.get());
      Divisor > 1 && Limit == Interval{0, 0})
    add(Left->Parts[0], {}, Divisor);
  return assumeWithin(Left, Limit);
}

void Assumptions::keepCommon(const Assumptions &Other) {
  const Fact *Theirs = Other.Latest.get();
  while (Latest.get() != Theirs && Latest->Earlier) {
    if (Theirs->Count > Latest->Count)
      Theirs = Theirs->Earlier.get();
    else
      Latest = std::shared_ptr(Latest->Earlier);
  }
}

} // namespace cudatidy
