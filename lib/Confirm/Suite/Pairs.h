#ifndef CUDA_TIDY_CONFIRM_SUITE_PAIRS_H
#define CUDA_TIDY_CONFIRM_SUITE_PAIRS_H

#include "Confirm/Oracles/Oracle.h"

namespace cudatidy::confirm {

/// A file CHECK/NAME.cu with a faulty kernel and its fixed twin.
struct Pair {
  /// Absolute and real.
  Path File;
  /// As the user named it.
  std::string Name;
  const Oracle *Test = nullptr;
  std::string Source;
  /// Where its two host functions are defined.
  unsigned FaultyLine = 0;
  unsigned FixedLine = 0;
};

/// The pairs in a folder, in order, or the one that Root is.
std::vector<Pair> findPairs(const Path &Root);

} // namespace cudatidy::confirm

#endif
