#ifndef CUDA_TIDY_REPORT_MERGE_H
#define CUDA_TIDY_REPORT_MERGE_H

#include "Report/Report.h"

namespace cudatidy {

/// Joins findings files. If any is a shard, every shard of that run must be
/// there, once, and nothing else.
llvm::Expected<Report> mergeFindings(llvm::ArrayRef<std::string> Paths);

} // namespace cudatidy

#endif
