// Even and odd threads do different work, which splits every warp.
#include "../Pair.h"

__global__ void byThreadParity(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (At % 2 == 0)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

__global__ void byWarpParity(const float *In, float *Out) {
  const unsigned At = blockIdx.x * blockDim.x + threadIdx.x;
  if (At / 32 % 2 == 0)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

void faulty(const Buffers &B) { byThreadParity<<<16384, 256>>>(B.In, B.Out); }

void fixed(const Buffers &B) { byWarpParity<<<16384, 256>>>(B.In, B.Out); }
