#ifndef CUDA_TIDY_ANALYSIS_IDLEROUNDS_H
#define CUDA_TIDY_ANALYSIS_IDLEROUNDS_H

#include "Analysis/KernelModel.h"

namespace cudatidy {

/// The paths round a loop on which a thread changes nothing, as when the test
/// fails in `while (i < n) if (ready[i]) use(i++);`. Only another thread can
/// end a run of such rounds.
class IdleRounds {
public:
  IdleRounds(const KernelModel &Model, const llvm::Loop &Around);

  bool exist() const { return Idle.contains(Around.getHeader()); }
  /// The branches that choose between an idle round and one that makes headway.
  llvm::SmallVector<const llvm::BranchInst *, 2> forks() const;
  /// The loads that decide a branch in an idle round.
  llvm::SmallVector<const llvm::Instruction *, 4>
  loadsBehind(const llvm::BranchInst &Branch) const;

private:
  using Block = const llvm::BasicBlock *;
  using Values = llvm::SmallSetVector<const llvm::Value *, 16>;

  bool isOpen(Block From, Block To) const {
    return Idle.contains(From) && Idle.contains(To) &&
           !Closed.contains({From, To});
  }
  bool changesState(const llvm::Instruction &Inst) const;
  void closeSteps(const llvm::PHINode &Variable);
  void prune();
  bool closeDecidedBranches();
  bool areExitsPlain() const;
  Values sourcesOf(const llvm::Value *Merged) const;
  Values inputsOf(const llvm::Value *Computed, bool WithGuards) const;
  llvm::Constant *constantOf(const llvm::Value *Computed,
                             unsigned Depth = 0) const;

  const KernelModel &Model;
  const llvm::Loop &Around;
  llvm::SmallPtrSet<Block, 16> Idle;
  llvm::DenseSet<std::pair<Block, Block>> Closed;
};

} // namespace cudatidy

#endif
