#ifndef CUDA_TIDY_CONFIRM_COMMANDLINE_H
#define CUDA_TIDY_CONFIRM_COMMANDLINE_H

#include "Confirm/Program/ConfirmProgram.h"
#include <span>

namespace cudatidy::confirm {

struct Options {
  /// A folder of pairs, or one pair. Empty if there is a Program.
  Path Suite;
  UserProgram Program;
  Path Findings;
  /// Where the verdicts also go as JSON.
  Path Output;
  Path KeepIn;
  bool PrintJson = false;
  bool Help = false;
  bool Version = false;
};

extern const char *const Usage;

/// Words excludes the program's own name.
Options parseCommandLine(std::span<const std::string> Words);

} // namespace cudatidy::confirm

#endif
