#ifndef CUDA_TIDY_TEST_UNIT_ANALYSED_H
#define CUDA_TIDY_TEST_UNIT_ANALYSED_H

#include "Facts/Facts.h"
#include "Facts/UnitOutcome.h"

namespace cudatidy {

/// What the model makes of a source text, parsed with a few declarations of
/// our own in place of a toolkit.
struct Analysed {
  explicit Analysed(llvm::StringRef Source);

  unsigned lineOf(clang::SourceLocation Loc) const { return Lines.lookup(Loc); }

  Facts Found;
  std::vector<RootCoverage> Coverage;
  std::string Printed;
  unsigned Errors = 0;
  llvm::DenseMap<clang::SourceLocation, unsigned> Lines;
};

} // namespace cudatidy

#endif
