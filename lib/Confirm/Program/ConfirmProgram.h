#ifndef CUDA_TIDY_CONFIRM_PROGRAM_CONFIRMPROGRAM_H
#define CUDA_TIDY_CONFIRM_PROGRAM_CONFIRMPROGRAM_H

#include "Confirm/Findings.h"
#include "Confirm/Verdicts.h"
#include <chrono>

namespace cudatidy::confirm {

struct UserProgram {
  /// The program and its arguments.
  std::vector<std::string> Words;
  /// For each of its runs.
  std::chrono::seconds Limit{600};
  /// How many of each kernel's first launches are profiled.
  unsigned Launches = 3;
};

/// Runs it once under each tool that the findings need.
Conclusion confirmProgram(UserProgram Program,
                          const std::vector<Finding> &Findings,
                          const Machine &Host, const Path &Folder);

} // namespace cudatidy::confirm

#endif
