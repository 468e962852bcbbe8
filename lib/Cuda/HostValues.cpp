#include "Cuda/HostValues.h"
#include "Cuda/Assumptions.h"

using namespace clang;

namespace cudatidy {

bool HostValue::isTest() const {
  const auto Operator =
      Kind == Operation ? static_cast<BinaryOperatorKind>(Number) : BO_Add;
  return BinaryOperator::isRelationalOp(Operator) ||
         BinaryOperator::isEqualityOp(Operator) ||
         BinaryOperator::isLogicalOp(Operator);
}

HostRef HostValues::make(HostValue::KindType Kind, ArrayRef<HostRef> Parts,
                         int64_t Number) {
  constexpr unsigned MaxDepth = 40;
  unsigned Depth = 0;
  for (const HostRef Each : Parts)
    Depth = std::max(Depth, Each->Depth + 1);
  if (Depth > MaxDepth)
    return unknown();
  HostRef &Unique = ByContent[llvm::hash_combine(Kind, Number, Parts)];
  if (!Unique)
    Unique = new (Storage)
        HostValue{Kind, Number, nullptr, Parts.copy(Storage), Depth};
  return Unique;
}

HostRef HostValues::function(const FunctionDecl &Named) {
  HostRef &Unique = ByContent[llvm::hash_value(Named.getCanonicalDecl())];
  if (!Unique)
    Unique = new (Storage)
        HostValue{HostValue::Function, 0, Named.getCanonicalDecl()};
  return Unique;
}

HostRef HostValues::operation(BinaryOperatorKind Operator, HostRef Left,
                              HostRef Right) {
  const HostRef Made = make(HostValue::Operation, {Left, Right}, Operator);
  if (Left->Kind != HostValue::Constant || Right->Kind != HostValue::Constant)
    return Made;
  const HostProduct Folded = Assumptions().estimate(Made);
  return Folded.isConstant() ? constant(Folded.Factor) : Made;
}

HostRef HostValues::test(HostRef Value) {
  return Value->isTest() ? Value : operation(BO_NE, Value, constant(0));
}

HostRef HostValues::part(HostRef Whole, HostRef Index) {
  if (Whole->Kind != HostValue::Aggregate)
    return make(HostValue::Part, {Whole, Index});
  if (Index->Kind == HostValue::Constant)
    return static_cast<uint64_t>(Index->Number) < Whole->Parts.size()
               ? Whole->Parts[Index->Number]
               : unknown();
  SmallVector<HostRef, 8> Parts = {Index};
  llvm::append_range(Parts, Whole->Parts);
  return make(HostValue::Choice, Parts);
}

HostRef HostValues::either(HostRef Test, HostRef IfTrue, HostRef IfFalse) {
  if (IfTrue == IfFalse)
    return IfTrue;
  // Member by member, so that those which agree stay known.
  if (IfTrue->Kind == HostValue::Aggregate &&
      IfFalse->Kind == HostValue::Aggregate &&
      IfTrue->Parts.size() == IfFalse->Parts.size()) {
    SmallVector<HostRef, 4> Members;
    for (const auto [First, Second] : llvm::zip(IfTrue->Parts, IfFalse->Parts))
      Members.push_back(either(Test, First, Second));
    return make(HostValue::Aggregate, Members);
  }
  return Test ? make(HostValue::Choice, {Test, IfFalse, IfTrue})
              : make(HostValue::Merge, {IfFalse, IfTrue}, ++Merges);
}

} // namespace cudatidy
