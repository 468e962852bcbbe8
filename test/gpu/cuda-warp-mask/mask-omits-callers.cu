// The mask has four digits too few, so half of the callers are not in it.
#include "../Pair.h"

__global__ void voteShortMask(const float *In, float *Out) {
  const unsigned High = __ballot_sync(0xffff, In[threadIdx.x] > 0.5F);
  Out[threadIdx.x] = __popc(High);
}

__global__ void voteFullMask(const float *In, float *Out) {
  const unsigned High = __ballot_sync(0xffffffff, In[threadIdx.x] > 0.5F);
  Out[threadIdx.x] = __popc(High);
}

void faulty(const Buffers &B) { voteShortMask<<<1, 32>>>(B.In, B.Out); }

void fixed(const Buffers &B) { voteFullMask<<<1, 32>>>(B.In, B.Out); }
