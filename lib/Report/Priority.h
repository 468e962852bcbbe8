#ifndef CUDA_TIDY_REPORT_PRIORITY_H
#define CUDA_TIDY_REPORT_PRIORITY_H

#include "Report/Results.h"

namespace cudatidy {

/// How many times the ideal cost a performance finding predicts; 0 if unknown.
double predictedWaste(const Finding &Found);

/// Correctness findings in the order of the list of checks, then the rest by
/// predicted waste. Ties keep their order.
std::vector<const Finding *> byPriority(const Results &All);

} // namespace cudatidy

#endif
