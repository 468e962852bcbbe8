// A threshold of ten splits the first of two warps.
#include "../Pair.h"

__global__ void tenAndRest(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 10)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

__global__ void warpAndRest(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 32)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

void faulty(const Buffers &B) { tenAndRest<<<65536, 64>>>(B.In, B.Out); }

void fixed(const Buffers &B) { warpAndRest<<<65536, 64>>>(B.In, B.Out); }
