#ifndef CUDA_TIDY_REPORT_VERDICTS_H
#define CUDA_TIDY_REPORT_VERDICTS_H

#include "Report/Results.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <map>

namespace cudatidy {

/// What cuda-tidy-confirm saw on a GPU at one line.
struct Verdict {
  std::string Check, File;
  unsigned Line = 0;
  std::string Outcome, Evidence;
};

struct Verdicts {
  std::string GPU, Driver, Nvcc;
  std::multimap<unsigned, Verdict> ByLine;

  /// The harness may have run in another folder, so one path need only end
  /// with the other. The longest match wins. Null if there is none.
  const Verdict *on(const Finding &Found) const;
};

llvm::Expected<Verdicts> parseVerdicts(llvm::MemoryBufferRef File);

} // namespace cudatidy

#endif
