#ifndef CUDA_TIDY_REPORT_GAPS_H
#define CUDA_TIDY_REPORT_GAPS_H

#include "Report/Results.h"

namespace cudatidy {

/// The name under which formats list code that was not fully analysed.
constexpr llvm::StringLiteral CoverageRule = "cuda-tidy-coverage";

/// A file, kernel or device function that was not fully analysed.
struct Gap {
  /// Line 0 for a whole file.
  Position Where;
  /// Such as "this file" or "kernel 'blur'".
  std::string Subject;
  std::string Architecture;
  Coverage State = Coverage::Partial;
  std::string Reason, Remedy;

  /// All of the above but the place, as one line.
  std::string message() const;
};

struct Tally {
  unsigned Analysed = 0, Partial = 0, Lost = 0;

  void add(Coverage State);
  unsigned total() const { return Analysed + Partial + Lost; }
};

/// A kernel in a header counts once. It is covered if, for each architecture,
/// some unit that includes it understood it.
struct CoverageSummary {
  Tally Files, Kernels;
  std::vector<Gap> Gaps;
};

CoverageSummary summariseCoverage(const Results &All);
llvm::json::Value toJSON(const CoverageSummary &Summary);

} // namespace cudatidy

#endif
