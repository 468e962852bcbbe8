#ifndef CUDA_TIDY_CUDA_ASSUMPTIONS_H
#define CUDA_TIDY_CUDA_ASSUMPTIONS_H

#include "Cuda/HostValues.h"
#include "Cuda/Interval.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace cudatidy {

/// A host integer, as a constant times values that are not known.
struct Product {
  int64_t Factor = 1;
  llvm::SmallVector<HostRef, 2> Unknowns;
  /// Of the whole.
  Interval Range;

  bool isConstant() const { return Unknowns.empty(); }
  /// The quotient, if Divisor is one of the factors.
  std::optional<Product> dividedBy(const Product &Divisor) const;
  bool equals(const Product &Other) const {
    return Factor == Other.Factor && Unknowns == Other.Unknowns;
  }
};

/// What the conditions and assertions on one path through host code say: in
/// `switch (threads) { case 64: ...`, that `threads` is 64.
class Assumptions {
public:
  /// False if it contradicts what is known.
  bool assume(HostRef Test, bool Holds);
  bool assumeWithin(HostRef Value, Interval Range);
  /// Keeps what was assumed before the two paths parted.
  void keepCommon(const Assumptions &Other);

  Product estimate(HostRef Value) const;
  /// The value itself, or what is chosen if it is a choice that is decided.
  HostRef resolve(HostRef Value) const;

private:
  struct Fact {
    HostRef Value;
    Interval Range;
    int64_t Divisor = 1;

    bool operator==(const Fact &) const = default;
  };
  using Memo = llvm::SmallDenseMap<HostRef, Product, 8>;

  bool assumeComparison(clang::BinaryOperatorKind Operator, HostRef Left,
                        HostRef Right);
  Product estimate(HostRef Value, Memo &Done) const;
  Product derive(HostRef Value, Memo &Done) const;

  std::vector<Fact> Facts;
};

} // namespace cudatidy

#endif
