#ifndef CUDA_TIDY_CONFIRM_ORACLES_MEMORYCOST_H
#define CUDA_TIDY_CONFIRM_ORACLES_MEMORYCOST_H

#include <cstdint>
#include <span>
#include <string_view>

namespace cudatidy::confirm {

/// What one request of a warp takes, and the least that its bytes could take.
struct Cost {
  unsigned Actual = 0;
  unsigned Ideal = 0;
};

/// Addresses has one entry for each of the 32 lanes.
Cost sectorsOf(std::span<const uint32_t> Addresses, uint32_t Lanes,
               unsigned Bytes);
Cost passesOf(std::span<const uint32_t> Addresses, uint32_t Lanes,
              unsigned Bytes);

/// How a memory check counts, with its default threshold.
struct CostUnit {
  /// The members of a prediction, and of a verdict.
  const char *Name;
  const char *IdealName;
  /// Wasteful from this many times the ideal, if also above Harmless.
  unsigned Ratio;
  unsigned Harmless;
  Cost (*Measure)(std::span<const uint32_t>, uint32_t, unsigned);
};

constexpr CostUnit Sectors{"sectors", "idealSectors", 2, 4, sectorsOf};
constexpr CostUnit Passes{"passes", "idealPasses", 4, 1, passesOf};

} // namespace cudatidy::confirm

#endif
