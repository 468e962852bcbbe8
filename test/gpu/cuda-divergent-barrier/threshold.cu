// Ten threads wait at a barrier that the rest pass by.
#include "../Pair.h"

__global__ void rotateFew(const float *In, float *Out) {
  __shared__ float Cell[64];
  Cell[threadIdx.x] = In[threadIdx.x];
  if (threadIdx.x < 10)
    __syncthreads();
  Out[threadIdx.x] = Cell[(threadIdx.x + 33) % 64];
  __syncthreads();
}

__global__ void rotateAll(const float *In, float *Out) {
  __shared__ float Cell[64];
  Cell[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = Cell[(threadIdx.x + 33) % 64];
}

void faulty(const Buffers &B) { rotateFew<<<1, 64>>>(B.In, B.Out); }

void fixed(const Buffers &B) { rotateAll<<<1, 64>>>(B.In, B.Out); }
