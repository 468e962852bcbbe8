// A fence of block scope does not bring in another block's store.
#include "../Pair.h"

__global__ void waitBlockFence(int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (*Flag == 0 && Wait.inTime())
    __threadfence_block();
  Wait.report();
}

__global__ void waitSystemFence(int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (*Flag == 0 && Wait.inTime())
    __threadfence_system();
  Wait.report();
}

void faulty(const Buffers &B) { waitBlockFence<<<2, 1>>>(B.Flags, B.Result); }

void fixed(const Buffers &B) { waitSystemFence<<<2, 1>>>(B.Flags, B.Result); }
