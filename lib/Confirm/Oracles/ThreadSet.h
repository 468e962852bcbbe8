#ifndef CUDA_TIDY_CONFIRM_ORACLES_THREADSET_H
#define CUDA_TIDY_CONFIRM_ORACLES_THREADSET_H

#include "Confirm/Base/Json.h"
#include <set>

namespace cudatidy::confirm {

/// Threads by their linear index in a block, or lanes.
using ThreadSet = std::set<unsigned>;

/// As in a prediction: [[0,9],[32,32]].
Json toRanges(const ThreadSet &Threads);
bool equalsRanges(const ThreadSet &Threads, const Json &Ranges);
/// Such as "0-9,32". A long list is cut short.
std::string describe(const ThreadSet &Threads);

} // namespace cudatidy::confirm

#endif
