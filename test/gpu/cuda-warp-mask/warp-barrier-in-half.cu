// A warp barrier keeps its default mask in a branch that half the lanes enter.
#include "../Pair.h"

__global__ void mirrorDefaultMask(const float *In, float *Out) {
  __shared__ float Cell[16];
  if (threadIdx.x < 16) {
    Cell[threadIdx.x] = In[threadIdx.x];
    __syncwarp();
    Out[threadIdx.x] = Cell[15 - threadIdx.x];
  }
  __syncthreads();
  Out[32 + threadIdx.x] = Cell[0];
}

__global__ void mirrorHalfMask(const float *In, float *Out) {
  __shared__ float Cell[16];
  if (threadIdx.x < 16) {
    Cell[threadIdx.x] = In[threadIdx.x];
    __syncwarp(0xffff);
    Out[threadIdx.x] = Cell[15 - threadIdx.x];
  }
  __syncthreads();
  Out[32 + threadIdx.x] = Cell[0];
}

void faulty(const Buffers &B) { mirrorDefaultMask<<<1, 32>>>(B.In, B.Out); }

void fixed(const Buffers &B) { mirrorHalfMask<<<1, 32>>>(B.In, B.Out); }
