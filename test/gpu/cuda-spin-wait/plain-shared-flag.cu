// One warp waits on a plain shared flag that another warp raises.
#include "../Pair.h"

__global__ void waitPlain(Reading *Result) {
  __shared__ int Flag;
  if (threadIdx.x == 0)
    Flag = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    raiseLater(&Flag, Result);
  } else if (threadIdx.x == 0) {
    Deadline Wait(Result);
    while (Flag == 0 && Wait.inTime()) {
    }
    Wait.report();
  }
}

__global__ void waitVolatile(Reading *Result) {
  __shared__ volatile int Flag;
  if (threadIdx.x == 0)
    Flag = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    raiseLater(&Flag, Result);
  } else if (threadIdx.x == 0) {
    Deadline Wait(Result);
    while (Flag == 0 && Wait.inTime()) {
    }
    Wait.report();
  }
}

void faulty(const Buffers &B) { waitPlain<<<1, 64>>>(B.Result); }

void fixed(const Buffers &B) { waitVolatile<<<1, 64>>>(B.Result); }
