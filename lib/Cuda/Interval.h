#ifndef CUDA_TIDY_CUDA_INTERVAL_H
#define CUDA_TIDY_CUDA_INTERVAL_H

#include <algorithm>
#include <cstdint>

namespace cudatidy {

/// Inclusive bounds. A magnitude of Infinity stands for no bound.
struct Interval {
  static constexpr int64_t Infinity = int64_t(1) << 60;
  int64_t Low = -Infinity;
  int64_t High = Infinity;

  static int64_t bounded(__int128 Number) {
    return std::clamp<__int128>(Number, -Infinity, Infinity);
  }

  Interval operator+(Interval Other) const {
    return {std::min(Low, Other.Low) == -Infinity ? -Infinity
                                                  : bounded(Low + Other.Low),
            std::max(High, Other.High) == Infinity
                ? Infinity
                : bounded(High + Other.High)};
  }
  Interval operator*(Interval Other) const {
    const auto [Least, Most] =
        std::minmax({__int128(Low) * Other.Low, __int128(Low) * Other.High,
                     __int128(High) * Other.Low, __int128(High) * Other.High});
    return {bounded(Least), bounded(Most)};
  }
  Interval operator-() const { return {-High, -Low}; }
  /// What lies in both.
  Interval operator&(Interval Other) const {
    return {std::max(Low, Other.Low), std::min(High, Other.High)};
  }
  /// The least interval that holds both.
  Interval operator|(Interval Other) const {
    return {std::min(Low, Other.Low), std::max(High, Other.High)};
  }
  bool operator==(const Interval &) const = default;
  bool isEmpty() const { return Low > High; }
  bool isPoint() const {
    return Low == High && Low > -Infinity && Low < Infinity;
  }
};

} // namespace cudatidy

#endif
