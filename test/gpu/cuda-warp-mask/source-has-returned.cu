// Every lane reads the last one, which has already returned.
#include "../Pair.h"

__global__ void fromLane31(const float *In, float *Out) {
  if (threadIdx.x >= 24)
    return;
  Out[threadIdx.x] = __shfl_sync(0x00ffffff, In[threadIdx.x], 31);
}

__global__ void fromLane23(const float *In, float *Out) {
  if (threadIdx.x >= 24)
    return;
  Out[threadIdx.x] = __shfl_sync(0x00ffffff, In[threadIdx.x], 23);
}

void faulty(const Buffers &B) { fromLane31<<<1, 32>>>(B.In, B.Out); }

void fixed(const Buffers &B) { fromLane23<<<1, 32>>>(B.In, B.Out); }
