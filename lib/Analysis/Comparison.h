#ifndef CUDA_TIDY_ANALYSIS_COMPARISON_H
#define CUDA_TIDY_ANALYSIS_COMPARISON_H

#include "Analysis/IndexForm.h"
#include "llvm/IR/Instructions.h"

namespace cudatidy {

/// For which threads a condition can be true, and for which false.
struct Truth {
  ThreadSet MayHold;
  ThreadSet MayFail;

  bool isKnown() const { return (MayHold & MayFail).empty(); }
  Truth operator!() const { return {MayFail, MayHold}; }
};

/// An integer comparison, brought to `Difference < 0` or `Difference == 0`.
class Comparison {
public:
  Comparison(FormAlgebra &Forms, llvm::CmpInst::Predicate Predicate,
             unsigned Bits, IndexForm Left, IndexForm Right);
  Comparison(FormAlgebra &Forms, const llvm::ICmpInst &Inst,
             const IndexForm &Left, const IndexForm &Right);

  Truth truth() const;
  /// The threads for which it holds when the symbolic part has this value.
  ThreadSet holdsAt(int64_t Symbolic) const;

  /// Threads with equal values here agree whenever they share the symbols.
  /// With `256 * b + tid < 1024` in a block of 256 that is all of them.
  ThreadFn classes() const;

  /// A value of the symbolic part at which the given threads disagree.
  std::optional<int64_t> findSplit(const ThreadSet &Among) const;

  IndexForm Difference;
  bool IsEquality = false;
  bool IsNegated = false;

private:
  FormAlgebra *Forms;
  /// An unsigned operand may wrap, so its bounds mean nothing.
  bool MayWrap = false;
};

} // namespace cudatidy

#endif
