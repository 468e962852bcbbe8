#ifndef CUDA_TIDY_CUDA_LAUNCHGUARDS_H
#define CUDA_TIDY_CUDA_LAUNCHGUARDS_H

#include "Cuda/HostValues.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class Stmt;
} // namespace clang

namespace cudatidy {

/// What the conditions around a call say: in `switch (threads) { case 64: ...`,
/// that `threads` is 64.
class Equalities {
public:
  /// False if it contradicts what is known.
  bool assume(const Product &Value, int64_t Constant);
  /// From `assert(n % 256 == 0)`.
  void assumeMultiple(const Product &Value, int64_t Factor);
  Product apply(const Product &Value) const;

private:
  llvm::SmallVector<std::pair<const void *, int64_t>, 2> Known, Factors;
};

/// Visits the calls in Body, except those that a constant condition rules out.
void forEachLiveCall(
    const clang::Stmt &Body, HostValues &Values,
    llvm::function_ref<void(const clang::CallExpr &, const Equalities &)>
        Visit);

} // namespace cudatidy

#endif
