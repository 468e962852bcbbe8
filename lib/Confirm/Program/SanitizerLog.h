#ifndef CUDA_TIDY_CONFIRM_PROGRAM_SANITIZERLOG_H
#define CUDA_TIDY_CONFIRM_PROGRAM_SANITIZERLOG_H

#include "Confirm/Base/Files.h"
#include <cstdint>
#include <map>

namespace cudatidy::confirm {

/// What compute-sanitizer reported at one source line.
struct Complaint {
  /// Hazards for racecheck; threads for synccheck.
  uint64_t Count = 0;
  /// From its first report: "Read access", "Divergent thread(s) in block".
  std::string Kind;
};

using Complaints = std::map<Path, std::map<unsigned, Complaint>>;

/// Reads racecheck's analysis reports or synccheck's reports. A synccheck
/// report counts at every device frame, since a finding may be at a call.
Complaints parseSanitizerLog(std::string_view Log);

} // namespace cudatidy::confirm

#endif
