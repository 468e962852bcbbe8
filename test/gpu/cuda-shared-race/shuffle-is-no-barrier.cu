// Only a shuffle stands between a lane's store and another lane's load.
#include "../Pair.h"

__global__ void mirrorAfterShuffle(const float *In, float *Out) {
  extern __shared__ float Entry[];
  const float Mine = In[threadIdx.x];
  Entry[threadIdx.x] = Mine;
  const float First = __shfl_sync(~0U, Mine, 0);
  Out[threadIdx.x] = Entry[31 - threadIdx.x] - First;
}

__global__ void mirrorAfterWarpBarrier(const float *In, float *Out) {
  extern __shared__ float Entry[];
  const float Mine = In[threadIdx.x];
  Entry[threadIdx.x] = Mine;
  const float First = __shfl_sync(~0U, Mine, 0);
  __syncwarp();
  Out[threadIdx.x] = Entry[31 - threadIdx.x] - First;
}

void faulty(const Buffers &B) {
  mirrorAfterShuffle<<<1, 32, 128>>>(B.In, B.Out);
}

void fixed(const Buffers &B) {
  mirrorAfterWarpBarrier<<<1, 32, 128>>>(B.In, B.Out);
}
