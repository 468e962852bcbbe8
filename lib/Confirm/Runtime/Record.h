#ifndef CUDA_TIDY_CONFIRM_RUNTIME_RECORD_H
#define CUDA_TIDY_CONFIRM_RUNTIME_RECORD_H

#include <cstdint>

namespace cudatidy::confirm {

// What the runner writes for one side of a pair, and the harness reads: a
// Summary, then the Events in an order that is each thread's program order.

constexpr unsigned WarpLanes = 32;
/// Only a launch's first blocks are traced.
constexpr unsigned TracedBlocks = 8;
constexpr unsigned MostEvents = 1U << 17;

/// Some lanes of one warp executed an instrumented instruction together.
struct Event {
  uint32_t Site;
  uint32_t Launch;
  uint32_t Block;
  uint32_t Shape[3];
  uint32_t Warp;
  uint32_t Lanes;
  /// For each lane: an address, a mask, a branch's condition, or the cycles
  /// that it waited at a barrier.
  uint32_t Value[WarpLanes];
  /// For a shuffle, its lane operand, with its clamp operand from bit 8.
  uint32_t Detail[WarpLanes];
};

struct Summary {
  /// More than MostEvents if the trace overflowed.
  uint64_t Events;
  uint64_t OutputHash;
  /// The median time on the GPU.
  double Milliseconds;
  /// The rest is what the pair measured itself; see Reading in Pair.h.
  uint32_t Line;
  uint32_t FlagWasRaised;
  int64_t Cycles;
  int64_t CycleLimit;
  double Seconds;
  double SecondsAfter;
};

} // namespace cudatidy::confirm

#endif
