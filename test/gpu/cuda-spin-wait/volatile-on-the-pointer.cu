// The pointer is volatile, and the word that it points to is not.
#include "../Pair.h"

__global__ void waitVolatilePointer(int *Flags, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flags + 64, Result);
  int *volatile Turn = Flags + 64;
  Deadline Wait(Result);
  while (*Turn != 1 && Wait.inTime()) {
  }
  Wait.report();
}

__global__ void waitVolatileWord(int *Flags, Reading *Result) {
  if (blockIdx.x == 1)
    return raiseLater(Flags + 64, Result);
  volatile int *Turn = Flags + 64;
  Deadline Wait(Result);
  while (*Turn != 1 && Wait.inTime()) {
  }
  Wait.report();
}

void faulty(const Buffers &B) {
  waitVolatilePointer<<<2, 1>>>(B.Flags, B.Result);
}

void fixed(const Buffers &B) { waitVolatileWord<<<2, 1>>>(B.Flags, B.Result); }
