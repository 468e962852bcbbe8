// The next round refills a tile that other warps are still reading.
#include "../Pair.h"

__global__ void foldOneBarrier(const float *In, float *Out, int Tiles) {
  __shared__ float Tile[64];
  float Sum = 0.0F;
  for (int Round = 0; Round < Tiles; ++Round) {
    Tile[threadIdx.x] = In[Round * 64 + threadIdx.x];
    __syncthreads();
    Sum += Tile[threadIdx.x ^ 32];
  }
  Out[threadIdx.x] = Sum;
}

__global__ void foldDoubleBuffered(const float *In, float *Out, int Tiles) {
  __shared__ float Tile[2][64];
  float Sum = 0.0F;
  for (int Round = 0; Round < Tiles; ++Round) {
    Tile[Round % 2][threadIdx.x] = In[Round * 64 + threadIdx.x];
    __syncthreads();
    Sum += Tile[Round % 2][threadIdx.x ^ 32];
  }
  Out[threadIdx.x] = Sum;
}

void faulty(const Buffers &B) { foldOneBarrier<<<1, 64>>>(B.In, B.Out, 6); }

void fixed(const Buffers &B) { foldDoubleBuffered<<<1, 64>>>(B.In, B.Out, 6); }
