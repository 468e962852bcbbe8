#ifndef CUDA_TIDY_CONFIRM_BASE_PROCESS_H
#define CUDA_TIDY_CONFIRM_BASE_PROCESS_H

#include "Confirm/Base/Files.h"
#include <chrono>
#include <optional>
#include <vector>

namespace cudatidy::confirm {

struct Command {
  /// The program's path, then its arguments. No shell sees them.
  std::vector<std::string> Words;
  std::chrono::seconds Limit{600};
  /// NAME=VALUE, ahead of the inherited environment.
  std::vector<std::string> Environment;
};

struct Completion {
  /// Absent if a signal or the time limit ended it.
  std::optional<int> Status;
  /// Such as "exited with status 1".
  std::string Ending;
  std::string Output;
  std::string Errors;

  /// The ending, then the last lines that it printed.
  std::string explain() const;
};

/// Thrown when the user interrupts a command.
struct Interrupted {};

/// At the time limit, ends the command with every process that it started.
Completion execute(const Command &What);

/// Looks on PATH, then in the CUDA toolkit. A name with a slash is a path.
std::optional<Path> findProgram(const std::string &Name);

} // namespace cudatidy::confirm

#endif
