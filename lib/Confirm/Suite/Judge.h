#ifndef CUDA_TIDY_CONFIRM_SUITE_JUDGE_H
#define CUDA_TIDY_CONFIRM_SUITE_JUDGE_H

#include "Confirm/Suite/Measure.h"

namespace cudatidy::confirm {

/// The findings of a pair's own check in its file, for each pair.
std::vector<std::vector<Finding>>
assignFindings(const std::vector<Pair> &Pairs,
               const std::vector<Finding> &Findings);

/// A row for each finding, for each effect that has none, and for the twin.
std::vector<Judgement> judgePair(const Pair &Subject,
                                 const MeasuredPair &Measured,
                                 const std::vector<Finding> &Claims);

std::vector<Judgement> notRun(const Pair &Subject,
                              const std::vector<Finding> &Claims,
                              const std::string &Why);

} // namespace cudatidy::confirm

#endif
