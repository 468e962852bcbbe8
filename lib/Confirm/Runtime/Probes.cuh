// The device functions that instrumented PTX calls. Each thread acts alone and
// waits only in a loop with a deadline. Use no warp primitive here: lanes from
// different call sites can meet inside a probe, and __syncwarp(__activemask())
// can then hang.

#include "Record.h"

namespace cudatidy::confirm {

__device__ Event *EventLog;
__device__ unsigned EventCount;
__device__ bool SawInstrumentedKernel;

constexpr unsigned MostThreads = 1024;
constexpr long long PatienceCycles = 20'000'000;

/// The units of the three counters in BlockState::Barrier.
constexpr unsigned OneArrived = 1, OneExited = 1U << 11, OneRound = 1U << 22;

struct WarpState {
  /// The lanes that wait at a primitive; above them, a count of changes.
  unsigned long long Waiting;
  /// The lanes that have exited, or never existed.
  unsigned Gone;
};

// Whole rows of banks, so that the kernel's own variables keep theirs.
struct __align__(128) BlockState {
  unsigned Barrier;
  /// After one deadline has passed, nothing in the block waits.
  bool GaveUp;
  WarpState Warps[MostThreads / WarpLanes];
  /// Where, and with which mask, each waiting thread waits.
  unsigned Sites[MostThreads], Masks[MostThreads];
};
__shared__ BlockState Block;

__device__ inline unsigned threadInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline unsigned threadsInBlock() {
  return blockDim.x * blockDim.y * blockDim.z;
}

__device__ inline unsigned laneBit() {
  return 1U << threadInBlock() % WarpLanes;
}

template <class T> __device__ volatile T &fresh(T &Shared) { return Shared; }

__device__ inline void record(unsigned Site, unsigned Value, unsigned Detail) {
  const unsigned Index =
      (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  if (Index >= TracedBlocks)
    return;
  unsigned long long Launch;
  asm("mov.u64 %0, %%gridid;" : "=l"(Launch));
  if (const unsigned Slot = atomicAdd(&EventCount, 1); Slot < MostEvents)
    EventLog[Slot] = {
        {Site, Value, Detail},
        uint32_t(Launch),
        uint16_t(Index),
        uint16_t(threadInBlock()),
        {uint16_t(blockDim.x), uint16_t(blockDim.y), uint16_t(blockDim.z)}};
}

/// Pauses, and says whether a wait that began at Start may go on.
__device__ inline bool keepWaiting(long long Start) {
  if (clock64() - Start > PatienceCycles)
    fresh(Block.GaveUp) = true;
  __nanosleep(20);
  return !fresh(Block.GaveUp);
}

/// Counts this thread in at the barrier, starts the next round if it was the
/// last, and returns its own round. As in the hardware, an exit counts too.
__device__ inline unsigned countIn(unsigned Unit) {
  __threadfence_block();
  const unsigned Now = atomicAdd(&Block.Barrier, Unit) + Unit;
  const unsigned Arrived = Now % OneExited, Exited = Now % OneRound / OneExited;
  if (Arrived > 0 && Arrived + Exited == threadsInBlock())
    atomicAdd(&Block.Barrier, OneRound - Arrived);
  return Now / OneRound;
}

__device__ inline bool allWaitAt(unsigned Lanes, unsigned Site, unsigned Mask) {
  for (; Lanes != 0; Lanes &= Lanes - 1) {
    const unsigned Thread =
        threadInBlock() / WarpLanes * WarpLanes + __ffs(Lanes) - 1;
    if (fresh(Block.Sites[Thread]) != Site ||
        fresh(Block.Masks[Thread]) != Mask)
      return false;
  }
  return true;
}

/// Whether every live lane of Mask came here with the same mask. One atomic
/// step releases them all, so they cannot disagree about it.
__device__ inline bool meetWarp(unsigned Site, unsigned Mask) {
  constexpr unsigned long long OneChange = 1ULL << WarpLanes;
  WarpState &Warp = Block.Warps[threadInBlock() / WarpLanes];
  fresh(Block.Sites[threadInBlock()]) = Site;
  fresh(Block.Masks[threadInBlock()]) = Mask;
  __threadfence_block();
  atomicAdd(&Warp.Waiting, OneChange + laneBit());
  const long long Start = clock64();
  do {
    const unsigned long long Seen = fresh(Warp.Waiting);
    if (!(Seen & laneBit()))
      return true;
    const unsigned Live = Mask & ~fresh(Warp.Gone);
    if ((Seen & Live) == Live && allWaitAt(Live, Site, Mask))
      atomicCAS(&Warp.Waiting, Seen, Seen + OneChange - Live);
  } while (keepWaiting(Start));
  return !(atomicAnd(&Warp.Waiting, ~0ULL ^ laneBit()) & laneBit());
}

#define PROBE(Name)                                                            \
  extern "C" __device__ __noinline__ __attribute__((used)) unsigned Name(      \
      unsigned Site, unsigned Value, unsigned Lane, unsigned Clamp)

/// A kernel's first instruction, so every thread reaches this barrier.
PROBE(cudaTidyProbeEntry) {
  const unsigned Thread = threadInBlock(),
                 Following = threadsInBlock() - Thread;
  if (Thread % WarpLanes == 0)
    Block.Warps[Thread / WarpLanes] = {
        0, Following < WarpLanes ? ~0U << Following : 0};
  if (Thread == 0) {
    Block.Barrier = 0;
    Block.GaveUp = false;
    SawInstrumentedKernel = true;
  }
  __syncthreads();
  return 0;
}

PROBE(cudaTidyProbeExit) {
  atomicOr(&Block.Warps[threadInBlock() / WarpLanes].Gone, laneBit());
  return countIn(OneExited);
}

PROBE(cudaTidyProbeEvent) {
  record(Site, Value, 0);
  return 0;
}

PROBE(cudaTidyProbeBarrier) {
  const long long Start = clock64();
  if (!fresh(Block.GaveUp)) {
    const unsigned Round = countIn(OneArrived);
    while (fresh(Block.Barrier) / OneRound == Round && keepWaiting(Start)) {
    }
  }
  __threadfence_block();
  record(Site, clock64() - Start, 0);
  return 0;
}

/// Returns a mask with which the primitive is sure to complete.
PROBE(cudaTidyProbeWarp) {
  record(Site, Value, Lane % WarpLanes | Clamp << 8);
  if (!(Value & laneBit()) || !meetWarp(Site, Value))
    return laneBit();
  return Value & ~fresh(Block.Warps[threadInBlock() / WarpLanes].Gone);
}

#undef PROBE

} // namespace cudatidy::confirm
