#ifndef CUDA_TIDY_ANALYSIS_DEPENDENCE_H
#define CUDA_TIDY_ANALYSIS_DEPENDENCE_H

#include <algorithm>
#include <cstdint>

namespace cudatidy {

/// A chain: the join of two is the later. Unknown absorbs Yes, since an
/// unknown value may cancel a known one, and it never leads to a warning.
enum class Varies : uint8_t { No, Yes, Unknown };

/// How a value differs between the threads of one block that compute it
/// together.
struct Dependence {
  /// Between the lanes of one warp, as `tid % 32` does.
  Varies InWarp = Varies::No;
  /// Between warps, as `tid / 32` does.
  Varies AcrossWarps = Varies::No;
  /// Bits 0 to 2: it goes back to threadIdx.x, y or z.
  uint8_t Axes = 0;
  /// Arithmetic leads to it from the thread index, with no load between.
  bool IsDirect = false;

  static constexpr Dependence everywhere(Varies How) { return {How, How}; }

  bool isUniform() const {
    return InWarp == Varies::No && AcrossWarps == Varies::No;
  }
  bool splitsWarp() const { return InWarp == Varies::Yes; }
  bool splitsBlock() const {
    return splitsWarp() || AcrossWarps == Varies::Yes;
  }

  Dependence operator|(Dependence Other) const {
    return {std::max(InWarp, Other.InWarp),
            std::max(AcrossWarps, Other.AcrossWarps),
            static_cast<uint8_t>(Axes | Other.Axes),
            IsDirect || Other.IsDirect};
  }
  Dependence &operator|=(Dependence Other) { return *this = *this | Other; }
  bool operator==(const Dependence &) const = default;
};

constexpr Dependence UnknownDependence =
    Dependence::everywhere(Varies::Unknown);

} // namespace cudatidy

#endif
