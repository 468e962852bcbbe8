#ifndef CUDA_TIDY_ANALYSIS_CONTROLFLOW_H
#define CUDA_TIDY_ANALYSIS_CONTROLFLOW_H

#include "Lowering/LoweredKernel.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Instructions.h"

namespace cudatidy {

/// A branch that decides whether a block runs, and the side that leads to it.
struct Guard {
  const llvm::BranchInst *Branch = nullptr;
  unsigned Side = 0;

  const llvm::BasicBlock *taken() const { return Branch->getSuccessor(Side); }
  const llvm::BasicBlock *avoided() const {
    return Branch->getSuccessor(1 - Side);
  }
};

/// Block order and control dependence.
class ControlFlow {
public:
  explicit ControlFlow(const LoweredKernel &Kernel);

  /// Reverse post-order: every block after those that lead to it, loops aside.
  llvm::ArrayRef<const llvm::BasicBlock *> order() const { return Order; }
  unsigned position(const llvm::BasicBlock *Block) const {
    return Positions[Block->getNumber()];
  }
  bool precedes(const llvm::Instruction &First,
                const llvm::Instruction &Second) const;
  /// No jump enters a loop past its header.
  bool isReducible() const { return IsReducible; }

  const llvm::PostDominatorTree &postDominators() const {
    return PostDominators;
  }
  llvm::ArrayRef<Guard> directGuards(const llvm::BasicBlock *Block) const {
    return Direct[position(Block)];
  }
  /// The guards of the block and of its guards, nearest first.
  llvm::SmallVector<Guard, 4> guards(const llvm::BasicBlock *Block) const;
  /// The same, had no thread returned early.
  llvm::SmallVector<Guard, 4>
  guardsWithoutReturns(const llvm::BasicBlock *Block) const;

  /// The blocks on paths from Start that do not enter Avoided.
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16>
  reachableFrom(const llvm::BasicBlock *Start,
                const llvm::BasicBlock *Avoided = nullptr) const;

private:
  using GuardTable = std::vector<llvm::SmallVector<Guard, 1>>;
  GuardTable findGuards(const llvm::PostDominatorTree &Tree) const;
  llvm::SmallVector<Guard, 4> close(const GuardTable &Table,
                                    const llvm::BasicBlock *Block) const;

  const LoweredKernel &Kernel;
  std::vector<const llvm::BasicBlock *> Order;
  std::vector<unsigned> Positions;
  bool IsReducible = true;
  llvm::PostDominatorTree PostDominators;
  GuardTable Direct;
  mutable std::optional<GuardTable> WithoutReturns;
};

} // namespace cudatidy

#endif
