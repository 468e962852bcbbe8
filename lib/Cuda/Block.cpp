#include "Cuda/Block.h"
#include "llvm/Support/FormatVariadic.h"
#include <bit>

namespace cudatidy {

unsigned BlockShape::coordinate(unsigned Thread, unsigned Axis) const {
  for (unsigned Lower = 0; Lower < Axis; ++Lower)
    Thread /= Size[Lower];
  return Thread % Size[Axis];
}

std::string BlockShape::str() const {
  return llvm::formatv("({0}, {1}, {2})", Size[0], Size[1], Size[2]);
}

ThreadSet ThreadSet::firstN(unsigned Threads) {
  ThreadSet Set;
  std::fill_n(Set.Warps.begin(), Threads / WarpSize, ~0U);
  if (const unsigned Rest = Threads % WarpSize)
    Set.Warps[Threads / WarpSize] = (1U << Rest) - 1;
  return Set;
}

unsigned ThreadSet::count() const {
  unsigned Count = 0;
  for (const uint32_t Lanes : Warps)
    Count += std::popcount(Lanes);
  return Count;
}

std::vector<std::pair<unsigned, unsigned>> ThreadSet::ranges() const {
  std::vector<std::pair<unsigned, unsigned>> Runs;
  for (unsigned Thread = 0; Thread < MaxBlockThreads; ++Thread) {
    if (!has(Thread))
      continue;
    if (Runs.empty() || Runs.back().second + 1 != Thread)
      Runs.emplace_back(Thread, Thread);
    Runs.back().second = Thread;
  }
  return Runs;
}

std::string ThreadSet::str() const {
  constexpr unsigned MaxRuns = 3;
  std::string Text;
  unsigned Shown = 0;
  for (const auto &[First, Last] : ranges()) {
    if (Shown)
      Text += ", ";
    if (Shown++ == MaxRuns)
      return Text + "...";
    Text += std::to_string(First);
    if (Last != First)
      Text += "-" + std::to_string(Last);
  }
  return Text;
}

} // namespace cudatidy
