#ifndef CUDA_TIDY_CLANGD_ENABLEDCHECKS_H
#define CUDA_TIDY_CLANGD_ENABLEDCHECKS_H

#include "clang-tidy/ClangTidyOptions.h"

namespace cudatidy {

bool isOurCheck(llvm::StringRef Name);

/// A suffix for a list of checks that turns each of ours on or off, given the
/// globs of `.clang-tidy` and those of `.clangd`, which have the last word.
std::string globsForOurChecks(llvm::StringRef Project, llvm::StringRef Editor);

} // namespace cudatidy

#endif
