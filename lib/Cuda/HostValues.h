#ifndef CUDA_TIDY_CUDA_HOSTVALUES_H
#define CUDA_TIDY_CUDA_HOSTVALUES_H

#include "clang/AST/OperationKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include <set>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cudatidy {

struct HostValue;
/// Equal pointers stand for equal values.
using HostRef = const HostValue *;

/// What host code has computed, as an expression over what is not known.
struct HostValue {
  enum KindType : uint8_t {
    Constant,
    Unknown,
    Function,
    /// The members of a record, or the elements of an array.
    Aggregate,
    /// (whole, index): a member or an element of something unknown.
    Part,
    /// (left, right)
    Operation,
    Least,
    Greatest,
    /// (selector, values...): the value at the selector's place.
    Choice,
    /// (values...): one of them, and nothing says which.
    Merge,
  } Kind = Unknown;
  /// The constant or the operator; or what tells unknown values apart.
  int64_t Number = 0;
  const clang::FunctionDecl *Named = nullptr;
  std::vector<HostRef> Parts;
  unsigned Depth = 0;

  bool isOperation(clang::BinaryOperatorKind Operator) const {
    return Kind == Operation && Number == Operator;
  }
  /// Whether it can only be 0 or 1.
  bool isTest() const;
  auto operator<=>(const HostValue &) const = default;
};

/// Makes and owns host values.
class HostValues {
public:
  HostRef constant(int64_t Number) {
    return make(HostValue::Constant, {}, Number);
  }
  HostRef unknown() { return make(HostValue::Unknown, {}, ++Count); }
  HostRef function(const clang::FunctionDecl &Named);
  HostRef operation(clang::BinaryOperatorKind Operator, HostRef Left,
                    HostRef Right) {
    return make(HostValue::Operation, {Left, Right}, Operator);
  }
  /// `Value != 0`
  HostRef test(HostRef Value);
  HostRef part(HostRef Whole, HostRef Index);
  /// Test must be 0 or 1, or null if it is not known what decides.
  HostRef either(HostRef Test, HostRef IfTrue, HostRef IfFalse);
  HostRef make(HostValue::KindType Kind, llvm::ArrayRef<HostRef> Parts,
               int64_t Number = 0);

private:
  std::set<HostValue> All;
  int64_t Count = 0;
};

} // namespace cudatidy

#endif
