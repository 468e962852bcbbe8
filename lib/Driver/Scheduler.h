#ifndef CUDA_TIDY_DRIVER_SCHEDULER_H
#define CUDA_TIDY_DRIVER_SCHEDULER_H

#include "Driver/Jobs.h"
#include "Driver/PreambleStore.h"
#include "Driver/WorkerPool.h"

namespace cudatidy {

/// Answers units from the cache where it can, and analyses the rest in workers.
class Scheduler {
public:
  Scheduler(WorkerLimits Limits, AnalysisOptions Options, bool SharesPreambles,
            Cache &Kept, IncludeGraph &Graph,
            const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Disk)
      : Options(Options), SharesPreambles(SharesPreambles), Kept(Kept),
        Graph(Graph), Disk(Disk), Preambles(Kept, Disk), Pool(Limits) {}

  /// One result for each unit, in their order.
  std::vector<UnitResult> run(llvm::ArrayRef<Unit> Units);

private:
  struct Task;

  std::string cacheKey(const Unit &Work);
  std::optional<UnitResult> recall(llvm::StringRef Key);
  void runTasks(std::list<Task> Waiting);
  void startPreamble(Preamble &Wanted);
  /// Returns false if the task should run again, as it now stands.
  bool settle(Task &Done, const Preamble *Base, WorkerOutcome Outcome);

  AnalysisOptions Options;
  bool SharesPreambles;
  Cache &Kept;
  IncludeGraph &Graph;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;
  PreambleStore Preambles;
  WorkerPool Pool;
};

} // namespace cudatidy

#endif
