// Each half of a warp reads a column of doubles from the same two banks.
#include "../Pair.h"

__global__ void transposeSquare(const float *In, float *Out) {
  __shared__ double Tile[16][16];
  const int At = blockIdx.x * 256 + threadIdx.y * 16 + threadIdx.x;
  Tile[threadIdx.y][threadIdx.x] = In[At];
  __syncthreads();
  Out[At] = Tile[threadIdx.x][threadIdx.y];
}

__global__ void transposePadded(const float *In, float *Out) {
  __shared__ double Tile[16][17];
  const int At = blockIdx.x * 256 + threadIdx.y * 16 + threadIdx.x;
  Tile[threadIdx.y][threadIdx.x] = In[At];
  __syncthreads();
  Out[At] = Tile[threadIdx.x][threadIdx.y];
}

void faulty(const Buffers &B) {
  transposeSquare<<<65536, dim3(16, 16)>>>(B.In, B.Out);
}

void fixed(const Buffers &B) {
  transposePadded<<<65536, dim3(16, 16)>>>(B.In, B.Out);
}
