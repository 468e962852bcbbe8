// A stride of two doubles the sectors of each store.
#include "../Pair.h"

__global__ void interleave(const float *In, float *Out) {
  const int At = blockIdx.x * blockDim.x + threadIdx.x;
  const float Value = In[At];
  Out[2 * At] = Value;
}

__global__ void pack(const float *In, float *Out) {
  const int At = blockIdx.x * blockDim.x + threadIdx.x;
  const float Value = In[At];
  Out[At] = Value;
}

void faulty(const Buffers &B) { interleave<<<65536, 256>>>(B.In, B.Out); }

void fixed(const Buffers &B) { pack<<<65536, 256>>>(B.In, B.Out); }
