// The block ends inside a warp, whose shuffle reads lanes that do not exist.
#include "../Pair.h"

__global__ void leastOf45(const float *In, float *Out) {
  float Least = In[threadIdx.x];
  for (int Gap = 16; Gap > 0; Gap /= 2)
    Least = fminf(Least, __shfl_xor_sync(~0U, Least, Gap));
  Out[threadIdx.x] = Least;
}

__global__ void leastOfWholeWarps(const float *In, float *Out) {
  float Least = threadIdx.x < 45 ? In[threadIdx.x] : 1.0F;
  for (int Gap = 16; Gap > 0; Gap /= 2)
    Least = fminf(Least, __shfl_xor_sync(~0U, Least, Gap));
  Out[threadIdx.x] = Least;
}

void faulty(const Buffers &B) { leastOf45<<<1, 45>>>(B.In, B.Out); }

void fixed(const Buffers &B) { leastOfWholeWarps<<<1, 64>>>(B.In, B.Out); }
