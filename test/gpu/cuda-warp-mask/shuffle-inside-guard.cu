// A full-mask shuffle is guarded, and the other lanes go on to a block barrier.
#include "../Pair.h"

__global__ void peakGuarded(const float *In, float *Out) {
  float Top = 0.0F;
  if (threadIdx.x < 40) {
    Top = In[threadIdx.x];
    for (int Gap = 16; Gap > 0; Gap /= 2)
      Top = fmaxf(Top, __shfl_xor_sync(~0U, Top, Gap));
  }
  __syncthreads();
  Out[threadIdx.x] = Top;
}

__global__ void peakWithAllLanes(const float *In, float *Out) {
  float Top = threadIdx.x < 40 ? In[threadIdx.x] : 0.0F;
  for (int Gap = 16; Gap > 0; Gap /= 2)
    Top = fmaxf(Top, __shfl_xor_sync(~0U, Top, Gap));
  __syncthreads();
  Out[threadIdx.x] = Top;
}

void faulty(const Buffers &B) { peakGuarded<<<1, 64>>>(B.In, B.Out); }

void fixed(const Buffers &B) { peakWithAllLanes<<<1, 64>>>(B.In, B.Out); }
