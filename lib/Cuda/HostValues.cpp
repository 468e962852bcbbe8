#include "Cuda/HostValues.h"

using namespace clang;

namespace cudatidy {

bool HostValue::isTest() const {
  const auto Operator =
      static_cast<BinaryOperatorKind>(Kind == Operation ? Number : BO_Add);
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
  return &*All.insert({Kind, Number, nullptr, Parts.vec(), Depth}).first;
}

HostRef HostValues::function(const FunctionDecl &Named) {
  return &*All.insert({HostValue::Function, 0, Named.getCanonicalDecl()}).first;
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
              : make(HostValue::Merge, {IfFalse, IfTrue}, ++Count);
}

} // namespace cudatidy
