// In a block of 16 by 16, a warp stores two elements in each of sixteen rows.
#include "../Pair.h"

__global__ void transposeDirect(const float *In, float *Out) {
  const int X = blockIdx.x * 16 + threadIdx.x,
            Y = blockIdx.y * 16 + threadIdx.y;
  const float Value = In[Y * 4096 + X];
  Out[X * 4096 + Y] = Value;
}

__global__ void transposeTiled(const float *In, float *Out) {
  __shared__ float Tile[16][17];
  const int X = blockIdx.x * 16, Y = blockIdx.y * 16;
  Tile[threadIdx.y][threadIdx.x] =
      In[(Y + threadIdx.y) * 4096 + X + threadIdx.x];
  __syncthreads();
  Out[(X + threadIdx.y) * 4096 + Y + threadIdx.x] =
      Tile[threadIdx.x][threadIdx.y];
}

void faulty(const Buffers &B) {
  transposeDirect<<<dim3(256, 256), dim3(16, 16)>>>(B.In, B.Out);
}

void fixed(const Buffers &B) {
  transposeTiled<<<dim3(256, 256), dim3(16, 16)>>>(B.In, B.Out);
}
