#ifndef CUDA_TIDY_CUDA_ASSUMPTIONS_H
#define CUDA_TIDY_CUDA_ASSUMPTIONS_H

#include "Cuda/HostValues.h"
#include "Cuda/Interval.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>
#include <optional>

namespace cudatidy {

/// A host integer, as a constant times values that are not known.
struct HostProduct {
  int64_t Factor = 1;
  llvm::SmallVector<HostRef, 2> Unknowns;
  /// Of the whole.
  Interval Range;

  bool isConstant() const { return Unknowns.empty(); }
  /// The quotient, if Divisor is one of the factors.
  std::optional<HostProduct> dividedBy(const HostProduct &Divisor) const;
  bool equals(const HostProduct &Other) const {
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

  HostProduct estimate(HostRef Value) const {
    return estimate(Value, Latest.get());
  }
  /// The value itself, or what is chosen if it is a choice that is decided.
  HostRef resolve(HostRef Value) const;

private:
  /// Paths share the facts from before they parted, and so what was estimated
  /// under them.
  struct Fact {
    HostRef Value = nullptr;
    Interval Range;
    int64_t Divisor = 1;
    std::shared_ptr<Fact> Earlier;
    unsigned Count = 1;
    llvm::DenseMap<HostRef, HostProduct> Estimates;
  };

  bool assumeComparison(clang::BinaryOperatorKind Operator, HostRef Left,
                        HostRef Right);
  void add(HostRef Value, Interval Range, int64_t Divisor = 1);
  static HostProduct estimate(HostRef Value, Fact *Latest);
  static HostProduct derive(HostRef Value, Fact *Latest);
  static int64_t modulusOf(HostRef Value, Fact *Latest);

  /// The first is about nothing.
  std::shared_ptr<Fact> Latest = std::make_shared<Fact>();
};

} // namespace cudatidy

#endif
