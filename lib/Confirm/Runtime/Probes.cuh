// The device functions that instrumented PTX calls. None can wait forever.

#include "Record.h"

namespace cudatidy::confirm {

__device__ Event *EventLog;
__device__ unsigned EventCount;
__device__ bool SawInstrumentedKernel;

/// The software barrier. Like the hardware's, it counts exited threads as
/// arrived; unlike it, it gives up.
struct BarrierState {
  static constexpr unsigned Arrived = 1, Exited = 1U << 11, Round = 1U << 22;
  static constexpr long long PatienceCycles = 20'000'000;
  /// Three counters, in the units above.
  unsigned Counters;
  bool GaveUp;
};
// A whole row of banks, so that the kernel's own variables keep theirs.
__shared__ __align__(128) BarrierState Barrier;

__device__ inline unsigned threadInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline bool leads(unsigned Lanes) {
  return threadInBlock() % WarpLanes == __ffs(Lanes) - 1;
}

__device__ inline void record(unsigned Lanes, unsigned Site, unsigned Value,
                              unsigned Detail) {
  const unsigned Block =
      (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  if (Block >= TracedBlocks)
    return;
  unsigned Slot = 0;
  if (leads(Lanes))
    Slot = atomicAdd(&EventCount, 1);
  Slot = __shfl_sync(Lanes, Slot, __ffs(Lanes) - 1);
  if (Slot >= MostEvents)
    return;
  unsigned long long Launch;
  asm("mov.u64 %0, %%gridid;" : "=l"(Launch));
  Event &Entry = EventLog[Slot];
  Entry.Site = Site;
  Entry.Launch = Launch;
  Entry.Block = Block;
  Entry.Shape[0] = blockDim.x;
  Entry.Shape[1] = blockDim.y;
  Entry.Shape[2] = blockDim.z;
  Entry.Warp = threadInBlock() / WarpLanes;
  Entry.Lanes = Lanes;
  Entry.Value[threadInBlock() % WarpLanes] = Value;
  Entry.Detail[threadInBlock() % WarpLanes] = Detail;
}

/// Counts Lanes in, starts the next round if they were the last, and returns
/// the round that they were counted in.
__device__ inline unsigned countIn(unsigned Lanes, unsigned Unit) {
  const unsigned Added = __popc(Lanes) * Unit;
  const unsigned Now = atomicAdd(&Barrier.Counters, Added) + Added;
  const unsigned Waiting = Now % BarrierState::Exited;
  const unsigned Gone = Now % BarrierState::Round / BarrierState::Exited;
  if (Waiting > 0 && Waiting + Gone == blockDim.x * blockDim.y * blockDim.z)
    atomicAdd(&Barrier.Counters, BarrierState::Round - Waiting);
  return Now / BarrierState::Round;
}

#define PROBE(Name)                                                            \
  extern "C" __device__ __noinline__ __attribute__((used)) void Name(          \
      unsigned Site, unsigned Value, unsigned Lane, unsigned Clamp)

/// A kernel's first instruction, so every thread reaches this barrier.
PROBE(cudaTidyProbeEntry) {
  if (threadInBlock() == 0) {
    Barrier = {};
    SawInstrumentedKernel = true;
  }
  __syncthreads();
}

PROBE(cudaTidyProbeExit) {
  const unsigned Lanes = __activemask();
  __threadfence_block();
  __syncwarp(Lanes);
  if (leads(Lanes))
    countIn(Lanes, BarrierState::Exited);
}

PROBE(cudaTidyProbeEvent) {
  const unsigned Lanes = __activemask();
  record(Lanes, Site, Value, Lane % WarpLanes | Clamp << 8);
  __syncwarp(Lanes);
}

PROBE(cudaTidyProbeBarrier) {
  const unsigned Lanes = __activemask();
  const long long Start = clock64();
  volatile BarrierState &State = Barrier;
  __threadfence_block();
  __syncwarp(Lanes);
  if (leads(Lanes) && !State.GaveUp) {
    const unsigned Round = countIn(Lanes, BarrierState::Arrived);
    while (State.Counters / BarrierState::Round == Round && !State.GaveUp) {
      if (clock64() - Start > BarrierState::PatienceCycles)
        State.GaveUp = true;
      __nanosleep(20);
    }
  }
  __syncwarp(Lanes);
  __threadfence_block();
  record(Lanes, Site, clock64() - Start, 0);
  __syncwarp(Lanes);
}

#undef PROBE

} // namespace cudatidy::confirm
