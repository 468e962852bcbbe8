// Atomic additions can overtake the plain stores that clear the bins.
#include "../Pair.h"

__global__ void countAtOnce(float *Out) {
  __shared__ int Bin[16];
  if (threadIdx.x < 16)
    Bin[threadIdx.x] = 0;
  atomicAdd(&Bin[threadIdx.x / 8], 1);
  __syncthreads();
  Out[threadIdx.x] = Bin[threadIdx.x % 16];
}

__global__ void countWhenCleared(float *Out) {
  __shared__ int Bin[16];
  if (threadIdx.x < 16)
    Bin[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&Bin[threadIdx.x / 8], 1);
  __syncthreads();
  Out[threadIdx.x] = Bin[threadIdx.x % 16];
}

void faulty(const Buffers &B) { countAtOnce<<<1, 128>>>(B.Out); }

void fixed(const Buffers &B) { countWhenCleared<<<1, 128>>>(B.Out); }
