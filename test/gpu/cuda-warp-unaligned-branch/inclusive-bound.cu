// An inclusive bound of 32 takes one lane of the second warp.
#include "../Pair.h"

__global__ void upToAndIncluding(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x <= 32)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

__global__ void upTo(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x < 32)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

void faulty(const Buffers &B) { upToAndIncluding<<<32768, 128>>>(B.In, B.Out); }

void fixed(const Buffers &B) { upTo<<<32768, 128>>>(B.In, B.Out); }
