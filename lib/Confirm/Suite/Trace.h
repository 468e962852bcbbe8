#ifndef CUDA_TIDY_CONFIRM_SUITE_TRACE_H
#define CUDA_TIDY_CONFIRM_SUITE_TRACE_H

#include "Confirm/Runtime/Record.h"
#include "Confirm/Suite/Sites.h"
#include <array>
#include <span>

namespace cudatidy::confirm {

struct BlockTrace {
  unsigned Index = 0;
  std::array<unsigned, 3> Shape{};
  /// Each thread's steps, in program order.
  std::vector<std::vector<Step>> Threads;
};

/// One file that the runner wrote.
struct Recording {
  Summary Head{};
  /// The traced blocks of every launch, in order.
  std::vector<BlockTrace> Blocks;
};

Recording parseRecording(std::string_view Bytes, size_t SiteCount);

/// The lanes of one warp that made their Nth visit to a site.
struct Meeting {
  uint32_t Site = 0;
  uint32_t Lanes = 0;
  /// For each lane that came, its Step's members and that step's index.
  std::array<uint32_t, WarpLanes> Values{}, Details{}, Positions{};
};

using WarpTrace = std::span<const std::vector<Step>>;

std::vector<WarpTrace> warpsOf(const std::vector<BlockTrace> &Blocks);
std::vector<Meeting> meetingsOf(WarpTrace Warp);

inline bool hasLane(uint32_t Mask, unsigned Lane) {
  return (Mask >> Lane & 1) != 0;
}

} // namespace cudatidy::confirm

#endif
