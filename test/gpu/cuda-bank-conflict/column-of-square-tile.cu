// All 32 lanes read a column of a square tile, which lies in one bank.
#include "../Pair.h"

__global__ void transposeSquare(const float *In, float *Out) {
  __shared__ float Tile[32][32];
  const int At = blockIdx.x * 1024 + threadIdx.y * 32 + threadIdx.x;
  Tile[threadIdx.y][threadIdx.x] = In[At];
  __syncthreads();
  Out[At] = Tile[threadIdx.x][threadIdx.y];
}

__global__ void transposePadded(const float *In, float *Out) {
  __shared__ float Tile[32][33];
  const int At = blockIdx.x * 1024 + threadIdx.y * 32 + threadIdx.x;
  Tile[threadIdx.y][threadIdx.x] = In[At];
  __syncthreads();
  Out[At] = Tile[threadIdx.x][threadIdx.y];
}

void faulty(const Buffers &B) {
  transposeSquare<<<16384, dim3(32, 32)>>>(B.In, B.Out);
}

void fixed(const Buffers &B) {
  transposePadded<<<16384, dim3(32, 32)>>>(B.In, B.Out);
}
