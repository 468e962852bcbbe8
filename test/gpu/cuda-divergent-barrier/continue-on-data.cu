// A continue that depends on each thread's key skips the round's barrier.
#include "../Pair.h"

__global__ void tallySkipping(const int *Keys, float *Out, int Rounds) {
  __shared__ int Total[8];
  if (threadIdx.x < 8)
    Total[threadIdx.x] = 0;
  __syncthreads();
  for (int Round = 0; Round < Rounds; ++Round) {
    if (Keys[Round * 64 + threadIdx.x] < 64)
      continue;
    atomicAdd(&Total[Round], 1);
    __syncthreads();
    Out[Round * 64 + threadIdx.x] = Total[Round];
  }
}

__global__ void tallyTogether(const int *Keys, float *Out, int Rounds) {
  __shared__ int Total[8];
  if (threadIdx.x < 8)
    Total[threadIdx.x] = 0;
  __syncthreads();
  for (int Round = 0; Round < Rounds; ++Round) {
    const bool Counts = Keys[Round * 64 + threadIdx.x] >= 64;
    atomicAdd(&Total[Round], Counts);
    __syncthreads();
    if (Counts)
      Out[Round * 64 + threadIdx.x] = Total[Round];
  }
}

void faulty(const Buffers &B) { tallySkipping<<<1, 64>>>(B.Keys, B.Out, 8); }

void fixed(const Buffers &B) { tallyTogether<<<1, 64>>>(B.Keys, B.Out, 8); }
