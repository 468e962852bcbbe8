// Rows of sixteen threads alternate, and a warp holds two of them.
#include "../Pair.h"

__global__ void byRow(const float *In, float *Out) {
  const unsigned At = blockIdx.x * 256 + threadIdx.y * 16 + threadIdx.x;
  if (threadIdx.y & 1)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

__global__ void byPairOfRows(const float *In, float *Out) {
  const unsigned At = blockIdx.x * 256 + threadIdx.y * 16 + threadIdx.x;
  if (threadIdx.y & 2)
    Out[At] = settle(In[At]);
  else
    Out[At] = decay(In[At]);
}

void faulty(const Buffers &B) { byRow<<<16384, dim3(16, 16)>>>(B.In, B.Out); }

void fixed(const Buffers &B) {
  byPairOfRows<<<16384, dim3(16, 16)>>>(B.In, B.Out);
}
