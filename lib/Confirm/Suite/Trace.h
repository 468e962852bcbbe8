#ifndef CUDA_TIDY_CONFIRM_SUITE_TRACE_H
#define CUDA_TIDY_CONFIRM_SUITE_TRACE_H

#include "Confirm/Runtime/Record.h"
#include "Confirm/Suite/Sites.h"
#include <array>
#include <optional>

namespace cudatidy::confirm {

/// One file that the runner wrote.
struct Recording {
  Summary Head{};
  std::vector<Event> Events;
};

Recording parseRecording(std::string_view Bytes, size_t SiteCount);

/// One thread's part in an event.
struct Step {
  uint32_t Site;
  uint32_t Value;
  uint32_t Detail;
};

struct BlockTrace {
  unsigned Index = 0;
  std::array<unsigned, 3> Shape{};
  /// Each thread's steps, in program order.
  std::vector<std::vector<Step>> Threads;
};

/// The traced blocks of every launch, in order.
std::vector<BlockTrace> blocksOf(const std::vector<Event> &Events);

inline bool hasLane(uint32_t Mask, unsigned Lane) {
  return (Mask >> Lane & 1) != 0;
}

} // namespace cudatidy::confirm

#endif
