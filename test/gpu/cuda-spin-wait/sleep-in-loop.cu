// With a sleep the load is repeated, but it keeps hitting a stale line of L1.
#include "../Pair.h"

__global__ void waitSleeping(int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (*Flag == 0 && Wait.inTime())
    __nanosleep(100);
  Wait.report();
}

__global__ void waitFenced(int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (*Flag == 0 && Wait.inTime())
    __threadfence();
  Wait.report();
}

void faulty(const Buffers &B) { waitSleeping<<<2, 1>>>(B.Flags, B.Result); }

void fixed(const Buffers &B) { waitFenced<<<2, 1>>>(B.Flags, B.Result); }
