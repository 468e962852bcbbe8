#ifndef CUDA_TIDY_CONFIRM_RUNTIME_RECORD_H
#define CUDA_TIDY_CONFIRM_RUNTIME_RECORD_H

#include <cstdint>

namespace cudatidy::confirm {

// What the runner writes for one side of a pair, and the harness reads: a
// Summary, then the Events in an order that is each thread's program order.

constexpr unsigned WarpLanes = 32;
/// Only a launch's first blocks are traced.
constexpr unsigned TracedBlocks = 8;
constexpr unsigned MostEvents = 1U << 22;

/// A thread executed an instrumented instruction.
struct Step {
  uint32_t Site;
  /// An address, a mask, a branch's condition, or cycles waited at a barrier.
  uint32_t Value;
  /// For a shuffle, its lane operand, with its clamp operand from bit 8.
  uint32_t Detail;
};

struct Event {
  Step Taken;
  uint32_t Launch;
  uint16_t Block;
  uint16_t Thread;
  uint16_t Shape[3];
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
