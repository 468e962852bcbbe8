#ifndef CUDA_TIDY_REPORT_FIXES_H
#define CUDA_TIDY_REPORT_FIXES_H

#include "Report/Report.h"
#include "llvm/Support/Chrono.h"

namespace cudatidy {

struct FixOutcome {
  unsigned Applied = 0, Files = 0;
  /// One line for each safe fix that was left out, with the reason.
  std::vector<std::string> Skipped;
};

/// Applies the safe fixes: each one whole or not at all, and none before every
/// new file has been written. A file saved since \p AnalysedAt is left alone.
llvm::Expected<FixOutcome> applyFixes(const Report &All, const Project &Home,
                                      llvm::sys::TimePoint<> AnalysedAt);

} // namespace cudatidy

#endif
