#ifndef CUDA_TIDY_ANALYSIS_BLOCKSIMULATOR_H
#define CUDA_TIDY_ANALYSIS_BLOCKSIMULATOR_H

#include "Analysis/KernelModel.h"
#include "Analysis/PathConstraints.h"

namespace cudatidy {

/// The threads that run an instruction.
struct Presence {
  ThreadSet May;
  /// Those for which no unknown data has to be any particular way.
  ThreadSet Sure;
};

/// Runs one block of threads in lockstep on index forms, along one consistent
/// choice of the conditions that the block shares. Only what the watched
/// instructions depend on is run, and long loops are cut short.
class BlockSimulator {
public:
  class Observer {
  public:
    virtual ~Observer() = default;
    /// Returns false to end the run.
    virtual bool execute(const llvm::Instruction &Watched,
                         const Presence &Threads) = 0;
    /// Rounds that hold a barrier were left out.
    virtual void skipBarriers() {}
  };

  BlockSimulator(KernelModel &Model, BlockShape Shape,
                 llvm::ArrayRef<const llvm::Instruction *> Watched);

  /// Runs a few paths, each preferring instructions that the others missed.
  /// BeforeRun is called at the start of each.
  void run(Observer &Watching, llvm::function_ref<void()> BeforeRun = [] {});

  /// The current value of an operand of a watched instruction.
  IndexForm form(const llvm::Value *Value);
  /// The threads that have not left the kernel.
  ThreadSet live() const;
  bool isConstrained(uint32_t Symbol) const { return Path.mentions(Symbol); }

  FormAlgebra Forms;

private:
  struct BlockState {
    llvm::SmallVector<const llvm::PHINode *, 2> Phis;
    llvm::SmallVector<const llvm::Instruction *, 8> Needed;
    bool IsNeeded = false;
    bool NeedsBranch = false;
    bool IsWaiting = false;
    /// Watched instructions in the blocks that it dominates: all, and not yet
    /// run.
    unsigned Weight = 0, Missed = 0;
    Presence Waiting;
    llvm::SmallVector<IndexForm, 2> Incoming;
    ThreadSet LastSure;
  };
  struct LoopState {
    /// Its own blocks, and the headers of the loops directly inside.
    std::vector<const llvm::BasicBlock *> Members;
    bool HasBarrier = false;
    unsigned Entries = 0, Round = 0;
    bool IsLastRound = false;
  };

  BlockState &state(const llvm::BasicBlock *Block) {
    return Blocks[Model.Flow.position(Block)];
  }
  void findNeeded();
  void weigh();
  void runMembers(const llvm::Loop *Around);
  void runLoop(const llvm::Loop &Around);
  void runBlock(const llvm::BasicBlock &Block);
  IndexForm evaluate(const llvm::Instruction &Inst);
  void branch(const llvm::BasicBlock &Block, const Presence &Threads);
  std::optional<ThreadSet> decide(const Comparison &Test,
                                  const ThreadSet &Among, bool Wanted);
  unsigned preferredSide(const llvm::BranchInst &Branch,
                         const Comparison &Test);
  void send(const llvm::BasicBlock &From, const llvm::BasicBlock &To,
            const Presence &Threads);

  KernelModel &Model;
  llvm::DenseMap<const llvm::Instruction *, bool> WasRun;
  std::vector<BlockState> Blocks;
  llvm::DenseMap<const llvm::Loop *, LoopState> Loops;
  llvm::DenseMap<const llvm::Value *, IndexForm> Values;
  /// What the symbol of each undecided comparison stands for.
  llvm::DenseMap<uint32_t, Comparison> Tests;
  PathConstraints Path;
  Observer *Watching = nullptr;
  unsigned Work = 0;
  /// Shared memory may have changed whenever this has.
  unsigned Epoch = 0;
  unsigned LastRounds = 0;
  bool IsStopped = false;
};

} // namespace cudatidy

#endif
