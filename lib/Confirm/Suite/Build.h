#ifndef CUDA_TIDY_CONFIRM_SUITE_BUILD_H
#define CUDA_TIDY_CONFIRM_SUITE_BUILD_H

#include "Confirm/Suite/Pairs.h"

namespace cudatidy::confirm {

struct BuiltSuite {
  /// Runtime/Runner.cu. Side 2N is pair N's faulty one, and 2N+1 its fixed one.
  Path Runner;
  Path InstrumentedCode;
  std::vector<Site> Sites;
  /// The machine code as compiled; empty where there is no nvdisasm.
  std::string Listing;
};

/// Compiles all the pairs, unchanged, with two runs of nvcc.
BuiltSuite buildSuite(const std::vector<Pair> &Pairs,
                      const std::string &Architecture, const Path &Folder);

} // namespace cudatidy::confirm

#endif
