// Survivors read only survivors' slots, so current GPUs get this right.
#include "../Pair.h"

__global__ void stepReturning(const float *In, float *Out) {
  __shared__ float Height[128];
  const unsigned T = threadIdx.x;
  if (T >= 100)
    return;
  Height[T] = In[T];
  __syncthreads();
  if (T > 0)
    Out[T] = Height[T] - Height[T - 1];
}

__global__ void stepStaying(const float *In, float *Out) {
  __shared__ float Height[128];
  const unsigned T = threadIdx.x;
  Height[T] = In[T];
  __syncthreads();
  if (T > 0 && T < 100)
    Out[T] = Height[T] - Height[T - 1];
}

void faulty(const Buffers &B) { stepReturning<<<1, 128>>>(B.In, B.Out); }

void fixed(const Buffers &B) { stepStaying<<<1, 128>>>(B.In, B.Out); }
