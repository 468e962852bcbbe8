#ifndef CUDA_TIDY_ANALYSIS_KERNELMODEL_H
#define CUDA_TIDY_ANALYSIS_KERNELMODEL_H

#include "Analysis/ThreadDependence.h"

namespace cudatidy {

/// One lowered root under one launch, with the analyses that all facts share.
class KernelModel {
public:
  KernelModel(const LoweredKernel &Kernel, const Launch &Start,
              ShapeCache &Cache);

  /// An evaluator for each block shape under consideration, likeliest first.
  llvm::ArrayRef<LaneEvaluator *> shapes() const { return Shapes; }
  LaneEvaluator &lanes() const { return *Shapes.front(); }
  /// For a typical warp of the likeliest shape.
  LaneEvaluator &typicalLanes();
  bool isShapeAssumed() const { return !Start.hasKnownBlock(); }
  /// Whether the kernel reads the thread index along an axis.
  bool usesAxis(unsigned Axis) const { return UsedAxes[Axis]; }

  /// The instructions that have a site, in block order.
  llvm::ArrayRef<const llvm::Instruction *> operations() const {
    return Operations;
  }
  llvm::ArrayRef<const llvm::Instruction *>
  operationsBefore(const llvm::Instruction &Operation) const {
    return operations().take_front(
        llvm::partition_point(Operations,
                              [&](const llvm::Instruction *Each) {
                                return Flow.precedes(*Each, Operation);
                              }) -
        Operations.begin());
  }
  const Site &site(const llvm::Instruction &Operation) const {
    return *Kernel.site(&Operation);
  }
  const ThreadDependence &dependence() const { return *Dependences; }

  /// Whether it is known which way each thread goes, but for one guard.
  bool isDecided(LaneEvaluator &Lanes, llvm::ArrayRef<Guard> Guards,
                 const llvm::BranchInst *Except = nullptr) const;

  const LoweredKernel &Kernel;
  const Launch &Start;
  ShapeCache &Cache;
  ControlFlow Flow;
  MemoryOrigins Origins;

private:
  std::vector<const llvm::Instruction *> Operations;
  std::array<bool, 3> UsedAxes = {};
  std::deque<LaneEvaluator> Evaluators;
  llvm::SmallVector<LaneEvaluator *, 3> Shapes;
  LaneEvaluator *Typical = nullptr;
  std::optional<ThreadDependence> Dependences;
};

} // namespace cudatidy

#endif
