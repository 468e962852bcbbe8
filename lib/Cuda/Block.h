#ifndef CUDA_TIDY_CUDA_BLOCK_H
#define CUDA_TIDY_CUDA_BLOCK_H

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace cudatidy {

constexpr unsigned WarpSize = 32;
constexpr unsigned MaxBlockThreads = 1024;
constexpr unsigned SectorBytes = 32;
constexpr unsigned BankCount = 32;
constexpr unsigned BankBytes = 4;

struct BlockShape {
  std::array<unsigned, 3> Size = {1, 1, 1};

  unsigned threads() const { return Size[0] * Size[1] * Size[2]; }
  unsigned warps() const { return (threads() + WarpSize - 1) / WarpSize; }
  unsigned coordinate(unsigned Thread, unsigned Axis) const;
  /// "(32, 4, 1)"
  std::string str() const;
  auto operator<=>(const BlockShape &) const = default;
};

/// Threads of one block, by linear index; one word for each warp.
class ThreadSet {
public:
  static ThreadSet firstN(unsigned Threads);

  bool has(unsigned Thread) const {
    return (Warps[Thread / WarpSize] >> (Thread % WarpSize)) & 1;
  }
  void add(unsigned Thread) {
    Warps[Thread / WarpSize] |= 1U << (Thread % WarpSize);
  }
  uint32_t lanes(unsigned Warp) const { return Warps[Warp]; }
  void setLanes(unsigned Warp, uint32_t Lanes) { Warps[Warp] = Lanes; }
  bool empty() const { return *this == ThreadSet(); }
  unsigned count() const;

  ThreadSet &operator|=(const ThreadSet &Other) {
    for (unsigned W = 0; W < Warps.size(); ++W)
      Warps[W] |= Other.Warps[W];
    return *this;
  }
  ThreadSet operator|(ThreadSet Other) const { return Other |= *this; }
  ThreadSet operator&(ThreadSet Other) const {
    for (unsigned W = 0; W < Warps.size(); ++W)
      Other.Warps[W] &= Warps[W];
    return Other;
  }
  ThreadSet operator-(ThreadSet Other) const {
    for (unsigned W = 0; W < Warps.size(); ++W)
      Other.Warps[W] = Warps[W] & ~Other.Warps[W];
    return Other;
  }
  bool operator==(const ThreadSet &) const = default;

  /// Inclusive runs of members.
  std::vector<std::pair<unsigned, unsigned>> ranges() const;
  /// "0-9, 32", cut short after a few runs.
  std::string str() const;

private:
  std::array<uint32_t, MaxBlockThreads / WarpSize> Warps = {};
};

/// Calls Visit with the index of each set bit, lowest first.
template <class Visitor> void forEachLane(uint32_t Lanes, Visitor Visit) {
  for (; Lanes; Lanes &= Lanes - 1)
    Visit(static_cast<unsigned>(std::countr_zero(Lanes)));
}

} // namespace cudatidy

#endif
