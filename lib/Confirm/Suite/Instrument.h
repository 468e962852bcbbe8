#ifndef CUDA_TIDY_CONFIRM_SUITE_INSTRUMENT_H
#define CUDA_TIDY_CONFIRM_SUITE_INSTRUMENT_H

#include "Confirm/Suite/Sites.h"
#include <map>

namespace cudatidy::confirm {

struct InstrumentedPtx {
  std::string Text;
  /// Indexed by Event::Site.
  std::vector<Site> Sites;
};

/// Makes a module trace itself through Runtime/Probes.cuh, and unable to
/// deadlock: threads meet for barriers and warp primitives in software, with a
/// deadline. Watched gives what else to trace in each pair's file.
InstrumentedPtx instrument(std::string_view Module,
                           const std::map<Path, Watch> &Watched);

} // namespace cudatidy::confirm

#endif
