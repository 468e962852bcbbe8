#ifndef CUDA_TIDY_REPORT_FORMATS_H
#define CUDA_TIDY_REPORT_FORMATS_H

#include "Report/Report.h"
#include "Report/Verdicts.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace cudatidy {

/// As clang-tidy prints it. A path is written as seen from \p Working, so that
/// terminals and editors can open it.
void writeText(const Report &All, const Project &Home, const Project &Working,
               llvm::raw_ostream &Out);

/// Holds the whole report: parseFindings reads it back with no loss.
void writeJSON(const Report &All, llvm::raw_ostream &Out);
llvm::Expected<Report> parseFindings(llvm::MemoryBufferRef File);

void writeSarif(const Report &All, llvm::raw_ostream &Out);
void writeGitHub(const Report &All, llvm::raw_ostream &Out);
void writeGitLab(const Report &All, llvm::raw_ostream &Out);
void writeHTML(const Report &All, const std::optional<Verdicts> &Measured,
               llvm::raw_ostream &Out);

} // namespace cudatidy

#endif
