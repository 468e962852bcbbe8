#ifndef CUDA_TIDY_REPORT_SUMMARY_H
#define CUDA_TIDY_REPORT_SUMMARY_H

#include "Report/Results.h"

namespace cudatidy {

/// For people, after a run: the findings by check, what was and was not
/// analysed, and what would mend that.
void writeSummary(const Results &All, llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
