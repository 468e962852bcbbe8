#ifndef CUDA_TIDY_DRIVER_UNITANALYSIS_H
#define CUDA_TIDY_DRIVER_UNITANALYSIS_H

#include "Driver/Amendments.h"
#include "Driver/Jobs.h"

namespace cudatidy {

/// What one parse of a unit gave.
struct Attempt {
  UnitResult Result;
  Dependencies Inputs;
  /// What to try next.
  std::vector<Amendment> Amendments;
  /// Nothing is worse than a parse that did not end.
  size_t Gaps = SIZE_MAX, Errors = 0;
  std::set<std::string> MissingBodies;
  MissingKeywords Unmarked;
};

/// Parses the unit and runs the checks. Clang's memory stays until the worker
/// ends.
Attempt attemptUnit(const Unit &Work, const Preamble *Base,
                    AnalysisOptions Options,
                    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk);

} // namespace cudatidy

#endif
