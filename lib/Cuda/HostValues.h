#ifndef CUDA_TIDY_CUDA_HOSTVALUES_H
#define CUDA_TIDY_CUDA_HOSTVALUES_H

#include "clang/AST/OperationKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/Support/Allocator.h"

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
  /// The constant, the operator, or what tells merges apart.
  int64_t Number = 0;
  const clang::FunctionDecl *Named = nullptr;
  llvm::ArrayRef<HostRef> Parts;
  unsigned Depth = 0;

  bool isOperation(clang::BinaryOperatorKind Operator) const {
    return Kind == Operation && Number == Operator;
  }
  /// What it is a part of, at any depth; or itself.
  HostRef whole() const { return Kind == Part ? Parts.front()->whole() : this; }
  /// Whether it can only be 0 or 1.
  bool isTest() const;
};

/// Makes and owns host values.
class HostValues {
public:
  HostRef constant(int64_t Number) {
    return make(HostValue::Constant, {}, Number);
  }
  HostRef unknown() { return new (Storage) HostValue; }
  HostRef function(const clang::FunctionDecl &Named);
  HostRef operation(clang::BinaryOperatorKind Operator, HostRef Left,
                    HostRef Right);
  /// `Value != 0`
  HostRef test(HostRef Value);
  HostRef part(HostRef Whole, HostRef Index);
  /// Test must be 0 or 1, or null if it is not known what decides.
  HostRef either(HostRef Test, HostRef IfTrue, HostRef IfFalse);
  HostRef make(HostValue::KindType Kind, llvm::ArrayRef<HostRef> Parts,
               int64_t Number = 0);

private:
  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<llvm::hash_code, HostRef> ByContent;
  int64_t Merges = 0;
};

} // namespace cudatidy

#endif
