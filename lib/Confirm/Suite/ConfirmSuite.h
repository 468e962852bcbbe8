#ifndef CUDA_TIDY_CONFIRM_SUITE_CONFIRMSUITE_H
#define CUDA_TIDY_CONFIRM_SUITE_CONFIRMSUITE_H

#include "Confirm/Suite/Pairs.h"

namespace cudatidy::confirm {

/// Compiles the pairs and, where Host has a GPU, puts the findings to the test.
Conclusion confirmSuite(const std::vector<Pair> &Pairs,
                        const std::vector<Finding> &Findings,
                        const Machine &Host, const Path &Folder);

/// Runs cuda-tidy, from beside this program or from PATH, on Root.
std::vector<Finding> makeFindings(const Path &Root);

} // namespace cudatidy::confirm

#endif
