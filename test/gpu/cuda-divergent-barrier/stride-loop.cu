// Threads leave a block-stride loop after different numbers of rounds.
#include "../Pair.h"

__global__ void mirrorByThread(const float *In, float *Out, int Count) {
  __shared__ float Tile[128];
  for (int At = threadIdx.x; At < Count; At += 128) {
    Tile[threadIdx.x] = In[At];
    __syncthreads();
    Out[At] = Tile[127 - threadIdx.x];
    __syncthreads();
  }
}

__global__ void mirrorByTile(const float *In, float *Out, int Count) {
  __shared__ float Tile[128];
  for (int Base = 0; Base < Count; Base += 128) {
    const int At = Base + threadIdx.x;
    Tile[threadIdx.x] = At < Count ? In[At] : 0.0F;
    __syncthreads();
    if (At < Count)
      Out[At] = Tile[127 - threadIdx.x];
    __syncthreads();
  }
}

void faulty(const Buffers &B) { mirrorByThread<<<1, 128>>>(B.In, B.Out, 300); }

void fixed(const Buffers &B) { mirrorByTile<<<1, 128>>>(B.In, B.Out, 300); }
