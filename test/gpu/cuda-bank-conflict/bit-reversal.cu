// Reversing the index's bits sends a warp's stores to four banks.
#include "../Pair.h"

__device__ unsigned reversed(unsigned T) {
  return (T & 1) << 7 | (T & 2) << 5 | (T & 4) << 3 | (T & 8) << 1 |
         (T & 16) >> 1 | (T & 32) >> 3 | (T & 64) >> 5 | T >> 7;
}

__global__ void reorderPlain(const float *In, float *Out) {
  __shared__ float Point[256];
  const int At = blockIdx.x * 256 + threadIdx.x;
  Point[reversed(threadIdx.x)] = In[At];
  __syncthreads();
  Out[At] = Point[threadIdx.x];
}

__global__ void reorderSkewed(const float *In, float *Out) {
  __shared__ float Point[256 + 8];
  const int At = blockIdx.x * 256 + threadIdx.x;
  const unsigned To = reversed(threadIdx.x);
  Point[To + To / 32] = In[At];
  __syncthreads();
  Out[At] = Point[threadIdx.x + threadIdx.x / 32];
}

void faulty(const Buffers &B) { reorderPlain<<<65536, 256>>>(B.In, B.Out); }

void fixed(const Buffers &B) { reorderSkewed<<<65536, 256>>>(B.In, B.Out); }
