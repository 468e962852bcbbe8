#ifndef CUDA_TIDY_ANALYSIS_LANEEVALUATOR_H
#define CUDA_TIDY_ANALYSIS_LANEEVALUATOR_H

#include "Analysis/Comparison.h"
#include "Analysis/ControlFlow.h"

namespace cudatidy {

/// Evaluates values for all threads of one block at once, on demand. Results
/// hold for every block, argument and loop iteration unless Assumed narrows
/// them.
class LaneEvaluator {
public:
  struct Assumptions {
    /// Evaluate this block along x, and block 0 along y and z.
    std::optional<int64_t> BlockIndex;
    /// If set, describe a typical warp instead of every warp: run-time divisors
    /// are large, clamps do not bite, and memory does not change. It tells
    /// whether the lanes of a warp share a symbol.
    std::function<bool(const Symbol &)> Typical;
  };

  LaneEvaluator(const LoweredKernel &Kernel, const Launch &Start,
                const ControlFlow &Flow, ThreadFunctions &Threads,
                Assumptions Assumed)
      : Forms(Kernel, Start, Threads), Kernel(Kernel), Flow(Flow),
        Assumed(std::move(Assumed)) {}

  IndexForm form(const llvm::Value *Value);
  Truth truth(const llvm::Value *Condition, unsigned Depth = 0);
  /// The comparison behind a condition, through any conversions of a bool.
  std::optional<Comparison> comparison(const llvm::Value *Condition);

  /// The threads that may get there. It errs on the side of too many.
  ThreadSet reach(const llvm::BasicBlock *Block);
  ThreadSet reach(const llvm::BasicBlock *From, const llvm::BasicBlock *To);

  /// The most rounds that any thread makes, if that is a constant.
  std::optional<int64_t> tripCount(const llvm::Loop &Counted);

  /// The loop whose counter the term is, if each round moves it by less than
  /// Limit.
  const llvm::Loop *shortStepLoop(const Term &Each, int64_t Limit) const;

  const BlockShape &shape() const { return Forms.Threads.shape(); }
  const ThreadSet &all() const { return Forms.Threads.all(); }

  FormAlgebra Forms;

private:
  IndexForm compute(const llvm::Instruction &Inst);
  IndexForm computeRecurrence(const llvm::PHINode &Phi,
                              const llvm::Loop &Around);
  IndexForm computeMerge(const llvm::PHINode &Phi);
  int64_t commonDivisor(const llvm::PHINode &Phi);
  std::optional<IndexForm> approximate(const llvm::Instruction &Inst,
                                       llvm::ArrayRef<IndexForm> Inputs);
  ThreadSet computeReach(const llvm::BasicBlock &Block);

  const LoweredKernel &Kernel;
  const ControlFlow &Flow;
  Assumptions Assumed;
  llvm::DenseMap<const llvm::Value *, IndexForm> Known;
  llvm::DenseMap<const llvm::Value *, Truth> Truths;
  /// By position, for the blocks done so far.
  std::vector<ThreadSet> Reach;
  bool IsExtendingReach = false;
  unsigned Nesting = 0;
};

} // namespace cudatidy

#endif
