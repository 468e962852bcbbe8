// A cooperative-groups sync sits inside the guard of a tree reduction.
#include "../Pair.h"
#include <cooperative_groups.h>

__global__ void sumSyncInside(const float *In, float *Out) {
  __shared__ float Part[128];
  const auto Block = cooperative_groups::this_thread_block();
  const unsigned T = threadIdx.x;
  Part[T] = In[T];
  Block.sync();
  for (unsigned Gap = 64; Gap > 0; Gap /= 2)
    if (T < Gap) {
      Part[T] += Part[T + Gap];
      Block.sync();
    }
  Out[T] = Part[T];
}

__global__ void sumSyncOutside(const float *In, float *Out) {
  __shared__ float Part[128];
  const auto Block = cooperative_groups::this_thread_block();
  const unsigned T = threadIdx.x;
  Part[T] = In[T];
  Block.sync();
  for (unsigned Gap = 64; Gap > 0; Gap /= 2) {
    if (T < Gap)
      Part[T] += Part[T + Gap];
    Block.sync();
  }
  Out[T] = Part[T];
}

void faulty(const Buffers &B) { sumSyncInside<<<1, 128>>>(B.In, B.Out); }

void fixed(const Buffers &B) { sumSyncOutside<<<1, 128>>>(B.In, B.Out); }
