#ifndef CUDA_TIDY_ANALYSIS_CANCELLATION_H
#define CUDA_TIDY_ANALYSIS_CANCELLATION_H

#include "Analysis/ThreadDependence.h"

namespace cudatidy {

/// Finds from index forms where a result varies less than its operands do, as
/// `gid - threadIdx.x` and `gid < 1024` may.
class Cancellation {
public:
  Cancellation(const ThreadDependence &SoFar, const LoweredKernel &Kernel,
               llvm::ArrayRef<LaneEvaluator *> Shapes, bool IsShapeAssumed)
      : SoFar(SoFar), Kernel(Kernel), Shapes(Shapes),
        IsShapeAssumed(IsShapeAssumed) {}

  /// Narrows Found, which is what the operands alone suggest.
  void takeBack(const llvm::Instruction &Inst, Dependence &Found) const;

private:
  bool mayCancel(const llvm::Instruction &Inst, Dependence Found) const;
  Dependence ofTerms(const IndexForm &Form, const FormAlgebra &Forms) const;
  bool hidesCancellation(const IndexForm &Form, const FormAlgebra &Forms) const;
  std::optional<Dependence> ofForm(const llvm::Instruction &Inst,
                                   LaneEvaluator &Lanes) const;
  bool isCountedByContract(const llvm::ICmpInst &Compare,
                           const Comparison &Test,
                           const FormAlgebra &Forms) const;

  const ThreadDependence &SoFar;
  const LoweredKernel &Kernel;
  llvm::ArrayRef<LaneEvaluator *> Shapes;
  bool IsShapeAssumed;
};

} // namespace cudatidy

#endif
