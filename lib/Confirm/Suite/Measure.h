#ifndef CUDA_TIDY_CONFIRM_SUITE_MEASURE_H
#define CUDA_TIDY_CONFIRM_SUITE_MEASURE_H

#include "Confirm/Suite/Build.h"

namespace cudatidy::confirm {

struct MeasuredPair {
  Side Faulty, Fixed;
  /// Why it could not be measured.
  std::string Failure;
};

/// Runs every side instrumented, then as compiled where that is safe. The
/// result refers to Built.
std::vector<MeasuredPair> measureSuite(const std::vector<Pair> &Pairs,
                                       const BuiltSuite &Built,
                                       const Path &Folder);

} // namespace cudatidy::confirm

#endif
