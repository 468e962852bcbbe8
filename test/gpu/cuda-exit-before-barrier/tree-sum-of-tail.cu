// The last block's surplus threads return, and the tree adds up their slots.
#include "../Pair.h"

__global__ void sumReturning(const float *In, float *Out, int Count) {
  __shared__ float Part[128];
  const int T = threadIdx.x, At = blockIdx.x * 128 + T;
  if (At >= Count)
    return;
  Part[T] = In[At];
  for (int Gap = 64; Gap > 0; Gap /= 2) {
    __syncthreads();
    if (T < Gap)
      Part[T] += Part[T + Gap];
  }
  if (T == 0)
    Out[blockIdx.x] = Part[0];
}

__global__ void sumPadded(const float *In, float *Out, int Count) {
  __shared__ float Part[128];
  const int T = threadIdx.x, At = blockIdx.x * 128 + T;
  Part[T] = At < Count ? In[At] : 0.0F;
  for (int Gap = 64; Gap > 0; Gap /= 2) {
    __syncthreads();
    if (T < Gap)
      Part[T] += Part[T + Gap];
  }
  if (T == 0)
    Out[blockIdx.x] = Part[0];
}

void faulty(const Buffers &B) { sumReturning<<<3, 128>>>(B.In, B.Out, 356); }

void fixed(const Buffers &B) { sumPadded<<<3, 128>>>(B.In, B.Out, 356); }
