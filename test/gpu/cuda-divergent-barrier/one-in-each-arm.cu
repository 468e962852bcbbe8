// Two groups of warps wait at two different barriers.
#include "../Pair.h"

__global__ void swapInArms(const float *In, float *Out) {
  __shared__ float Row[4][32];
  const int X = threadIdx.x, Y = threadIdx.y;
  if (Y < 2) {
    Row[Y][X] = In[Y * 32 + X];
    __syncthreads();
    Out[Y * 32 + X] = Row[Y + 2][X];
  } else {
    Row[Y][X] = sqrtf(In[X]);
    __syncthreads();
    Out[Y * 32 + X] = 1.0F / Row[Y - 2][X];
  }
}

__global__ void swapAfterArms(const float *In, float *Out) {
  __shared__ float Row[4][32];
  const int X = threadIdx.x, Y = threadIdx.y;
  Row[Y][X] = Y < 2 ? In[Y * 32 + X] : sqrtf(In[X]);
  __syncthreads();
  Out[Y * 32 + X] = Y < 2 ? Row[Y + 2][X] : 1.0F / Row[Y - 2][X];
}

void faulty(const Buffers &B) { swapInArms<<<1, dim3(32, 4)>>>(B.In, B.Out); }

void fixed(const Buffers &B) { swapAfterArms<<<1, dim3(32, 4)>>>(B.In, B.Out); }
