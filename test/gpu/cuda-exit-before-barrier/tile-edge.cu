// Threads beyond the image's edge return before they load their part of a tile.
#include "../Pair.h"

__global__ void flipReturning(const float *In, float *Out) {
  __shared__ float Tile[16][16];
  const unsigned X = threadIdx.x, Y = threadIdx.y;
  if (Y >= 11)
    return;
  Tile[Y][X] = In[Y * 16 + X];
  __syncthreads();
  Out[Y * 16 + X] = Tile[15 - Y][X];
}

__global__ void flipStaying(const float *In, float *Out) {
  __shared__ float Tile[16][16];
  const unsigned X = threadIdx.x, Y = threadIdx.y;
  Tile[Y][X] = In[Y * 16 + X];
  __syncthreads();
  if (Y < 11)
    Out[Y * 16 + X] = Tile[15 - Y][X];
}

void faulty(const Buffers &B) {
  flipReturning<<<1, dim3(16, 16)>>>(B.In, B.Out);
}

void fixed(const Buffers &B) { flipStaying<<<1, dim3(16, 16)>>>(B.In, B.Out); }
