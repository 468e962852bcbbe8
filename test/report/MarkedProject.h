#ifndef CUDA_TIDY_TEST_REPORT_MARKEDPROJECT_H
#define CUDA_TIDY_TEST_REPORT_MARKEDPROJECT_H

#include "Report/Command.h"
#include "ScratchProject.h"
#include "gmock/gmock.h"

namespace cudatidy {

/// Runs the command with a stand-in for the audit.
class MarkedProject : public ScratchProject {
protected:
  /// The audit reports a barrier after each /*!*/ in a .cu file, with the last
  /// /*?*/ before it as the cause. A file with /*lost*/ in it is lost.
  Outcome run(CommandOptions Options = {});
  /// The audit returns \p Found.
  Outcome run(const Results &Found, const CommandOptions &Options = {});
  /// "file:line" for each finding that a run reports.
  std::vector<std::string> places(CommandOptions Options);

  Finding finding(llvm::StringRef File, unsigned Line, unsigned Column,
                  llvm::StringRef Check = "cuda-divergent-barrier") const;
  /// Writes a source file, and returns two findings in it and two gaps.
  Results sample() const;

  unsigned Audits = 0;
};

} // namespace cudatidy

#endif
