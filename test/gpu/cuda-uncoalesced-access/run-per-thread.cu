// Each thread copies its own run of sixteen neighbours.
#include "../Pair.h"

__global__ void copyRuns(const float *In, float *Out) {
  const int First = (blockIdx.x * blockDim.x + threadIdx.x) * 16;
  for (int At = First; At < First + 16; ++At)
    Out[At] = In[At];
}

__global__ void copyBlockStride(const float *In, float *Out) {
  const int First = blockIdx.x * blockDim.x * 16 + threadIdx.x;
  for (int Step = 0; Step < 16; ++Step)
    Out[First + Step * blockDim.x] = In[First + Step * blockDim.x];
}

void faulty(const Buffers &B) { copyRuns<<<4096, 256>>>(B.In, B.Out); }

void fixed(const Buffers &B) { copyBlockStride<<<4096, 256>>>(B.In, B.Out); }
