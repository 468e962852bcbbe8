// A helper polls through the read-only cache.
#include "../Pair.h"

__device__ bool cachedIsUp(const int *Flag) { return __ldg(Flag) != 0; }
__device__ bool atomicIsUp(int *Flag) { return atomicAdd(Flag, 0) != 0; }

__global__ void waitCached(int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (!cachedIsUp(Flag) && Wait.inTime()) {
  }
  Wait.report();
}

__global__ void waitAtomic(int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (!atomicIsUp(Flag) && Wait.inTime()) {
  }
  Wait.report();
}

void faulty(const Buffers &B) { waitCached<<<2, 1>>>(B.Flags, B.Result); }

void fixed(const Buffers &B) { waitAtomic<<<2, 1>>>(B.Flags, B.Result); }
