#ifndef CUDA_TIDY_CLANGD_PUBLISHEDDIAGNOSTICS_H
#define CUDA_TIDY_CLANGD_PUBLISHEDDIAGNOSTICS_H

#include "llvm/Support/JSON.h"

namespace cudatidy {

/// clangd takes a remark for a note of the diagnostic before it. So a remark
/// about coverage travels as a warning whose message starts with this.
inline constexpr llvm::StringLiteral CoverageMark = "Coverage: ";

/// Corrects our diagnostics in the parameters of `publishDiagnostics`.
void mendPublishedDiagnostics(llvm::json::Value &Parameters);

} // namespace cudatidy

#endif
