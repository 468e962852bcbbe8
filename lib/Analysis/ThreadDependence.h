#ifndef CUDA_TIDY_ANALYSIS_THREADDEPENDENCE_H
#define CUDA_TIDY_ANALYSIS_THREADDEPENDENCE_H

#include "Analysis/Dependence.h"
#include "Analysis/LaneEvaluator.h"
#include "Analysis/MemoryOrigins.h"

namespace cudatidy {

/// The dependence of every value of a kernel, and its cause. A value varies
/// through its operands, by merging the arms of a varying branch, or by leaving
/// a loop that threads leave at different times. Index forms then take back
/// what cancels out.
class ThreadDependence {
public:
  /// Shapes has one evaluator for each block shape that the kernel may have.
  ThreadDependence(const LoweredKernel &Kernel, const ControlFlow &Flow,
                   MemoryOrigins &Origins,
                   llvm::ArrayRef<LaneEvaluator *> Shapes, bool IsShapeAssumed);

  Dependence of(const llvm::Value *Value) const {
    return States.lookup(Value).How;
  }
  Dependence of(const Symbol &Unknown) const {
    return Unknown.Kind == Symbol::Opaque ? of(Unknown.Source) : Dependence();
  }
  Dependence of(const Guard &Deciding) const {
    return of(Deciding.Branch->getCondition());
  }
  /// The operand or branch that first made it vary, between lanes if any does;
  /// null at a source.
  const llvm::Value *causeOf(const llvm::Value *Value) const {
    return States.lookup(Value).Cause;
  }

private:
  struct State {
    Dependence How;
    const llvm::Value *Cause = nullptr;

    void absorb(Dependence Other, const llvm::Value *From) {
      if ((!How.splitsBlock() && Other.splitsBlock()) ||
          (!How.splitsWarp() && Other.splitsWarp()))
        Cause = From;
      How |= Other;
    }
  };
  class Solver;

  llvm::DenseMap<const llvm::Value *, State> States;
};

} // namespace cudatidy

#endif
