// The last survivor reads the slot of the first thread that returned.
#include "../Pair.h"

__global__ void slopeReturning(const float *In, float *Out) {
  __shared__ float Height[64];
  const unsigned T = threadIdx.x;
  if (T >= 50)
    return;
  Height[T] = In[T];
  __syncthreads();
  Out[T] = Height[T + 1] - Height[T];
}

__global__ void slopeStaying(const float *In, float *Out) {
  __shared__ float Height[64];
  const unsigned T = threadIdx.x;
  Height[T] = In[T];
  __syncthreads();
  if (T >= 50)
    return;
  Out[T] = Height[T + 1] - Height[T];
}

void faulty(const Buffers &B) { slopeReturning<<<1, 64>>>(B.In, B.Out); }

void fixed(const Buffers &B) { slopeStaying<<<1, 64>>>(B.In, B.Out); }
