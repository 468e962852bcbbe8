#ifndef CUDA_TIDY_ANALYSIS_PATHCONSTRAINTS_H
#define CUDA_TIDY_ANALYSIS_PATHCONSTRAINTS_H

#include "Analysis/Comparison.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy {

/// What a simulated path has assumed about values that the block shares, so
/// that `n > 0` is not taken to be true at one branch and false at the next.
class PathConstraints {
public:
  /// The threads for which Test holds, after assuming as little as will make
  /// it come out as Wanted for all of Among, or for as many as can be.
  /// No value if that would single out a thread.
  std::optional<ThreadSet> decide(FormAlgebra &Forms, const Comparison &Test,
                                  const ThreadSet &Among, bool Wanted);

  bool mentions(uint32_t Symbol) const { return Mentioned.contains(Symbol); }

private:
  llvm::DenseMap<llvm::hash_code, Interval> Bounds;
  llvm::DenseSet<uint32_t> Mentioned;
};

} // namespace cudatidy

#endif
