#ifndef CUDA_TIDY_DRIVER_WORKERPOOL_H
#define CUDA_TIDY_DRIVER_WORKERPOOL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <functional>
#include <list>

namespace cudatidy {

struct WorkerLimits {
  unsigned Jobs = 1;
  std::chrono::seconds Time{300};
  uint64_t MemoryBytes = uint64_t(8) << 30;
};

struct WorkerOutcome {
  enum Ending { Finished, Crashed, OutOfTime, OutOfMemory } How = Finished;
  /// What it wrote, if it finished.
  std::unique_ptr<llvm::MemoryBuffer> Output;
  /// Otherwise, what happened.
  std::string Cause;
};

/// Runs each job in a fork of this process, which must have no other thread.
/// Workers end when this process does, however it ends.
class WorkerPool {
public:
  explicit WorkerPool(WorkerLimits Limits) : Limits(Limits) {}
  ~WorkerPool();

  bool hasRoom() const { return Workers.size() < Limits.Jobs; }
  bool isIdle() const { return Workers.empty(); }

  /// \p Done is called in this process, from waitForOne().
  void start(llvm::function_ref<void(llvm::raw_ostream &)> Work,
             std::function<void(WorkerOutcome)> Done);
  void waitForOne();

private:
  struct Worker {
    int Process = -1;
    /// A file in memory, and the reading end of its standard error.
    int Output = -1, Errors = -1;
    std::chrono::steady_clock::time_point Deadline;
    std::string ErrorText;
    WorkerOutcome Outcome;
    std::function<void(WorkerOutcome)> Done;
  };

  bool readErrors(Worker &Running);
  void enforceLimits(Worker &Running) const;
  static void reap(Worker &Ended);

  WorkerLimits Limits;
  std::list<Worker> Workers;
};

} // namespace cudatidy

#endif
