// The first population ends in the middle of a warp of the fourth block.
#include "../Pair.h"

__global__ void first1000(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (At < 1000)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

__global__ void first1024(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (At < 1024)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

void faulty(const Buffers &B) { first1000<<<8, 256>>>(B.In, B.Out); }

void fixed(const Buffers &B) { first1024<<<8, 256>>>(B.In, B.Out); }
