// A helper's barrier is right at one call and divergent at another.
#include "../Pair.h"

__device__ float swapHalves(float *Cell, float Value) {
  Cell[threadIdx.x] = Value;
  __syncthreads();
  return Cell[threadIdx.x ^ 32];
}

__global__ void secondSwapForOneWarp(const float *In, float *Out) {
  __shared__ float First[64], Second[64];
  float Value = swapHalves(First, In[threadIdx.x]);
  if (threadIdx.x < 32)
    Value += swapHalves(Second, Value);
  Out[threadIdx.x] = Value;
}

__global__ void secondSwapForAll(const float *In, float *Out) {
  __shared__ float First[64], Second[64];
  const float Value = swapHalves(First, In[threadIdx.x]);
  const float Other = swapHalves(Second, Value);
  Out[threadIdx.x] = threadIdx.x < 32 ? Value + Other : Value;
}

void faulty(const Buffers &B) { secondSwapForOneWarp<<<1, 64>>>(B.In, B.Out); }

void fixed(const Buffers &B) { secondSwapForAll<<<1, 64>>>(B.In, B.Out); }
