// A plain load of another block's flag is hoisted out of the loop.
#include "../Pair.h"

__global__ void waitPlain(int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (*Flag == 0 && Wait.inTime()) {
  }
  Wait.report();
}

__global__ void waitVolatile(volatile int *Flag, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flag, Result);
  Deadline Wait(Result);
  while (*Flag == 0 && Wait.inTime()) {
  }
  Wait.report();
}

void faulty(const Buffers &B) { waitPlain<<<2, 1>>>(B.Flags, B.Result); }

void fixed(const Buffers &B) { waitVolatile<<<2, 1>>>(B.Flags, B.Result); }
