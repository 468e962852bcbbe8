#ifndef CUDA_TIDY_CONFIRM_PROGRAM_MARKS_H
#define CUDA_TIDY_CONFIRM_PROGRAM_MARKS_H

#include "Confirm/Findings.h"
#include "Confirm/Program/Profile.h"
#include "Confirm/Program/SanitizerLog.h"
#include "Confirm/Verdicts.h"

namespace cudatidy::confirm {

enum class Tool { None, Profiler, Racecheck, Synccheck };

/// The one that can see a check's findings in a user's program.
Tool toolFor(std::string_view Check);

/// Each is absent if its tool was not needed, or failed.
struct ToolOutputs {
  std::optional<Profile> Counters;
  std::optional<Complaints> Races, BarrierFaults;
};

/// Sanitizer reports come first, then the largest measured waste.
std::vector<Judgement> markFindings(const std::vector<Finding> &Findings,
                                    const ToolOutputs &Seen);

} // namespace cudatidy::confirm

#endif
