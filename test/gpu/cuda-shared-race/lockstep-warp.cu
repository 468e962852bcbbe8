// One warp's sum reads and writes in one statement, as if lanes ran in
// lockstep.
#include "../Pair.h"

__global__ void sumInLockstep(const float *In, float *Out) {
  __shared__ float Part[64];
  const unsigned T = threadIdx.x;
  Part[T] = In[T];
  Part[T + 32] = 0.0F;
  __syncwarp();
  for (unsigned Gap = 16; Gap > 0; Gap /= 2) {
    Part[T] += Part[T + Gap];
    __syncwarp();
  }
  Out[T] = Part[0];
}

__global__ void sumInTwoSteps(const float *In, float *Out) {
  __shared__ float Part[64];
  const unsigned T = threadIdx.x;
  Part[T] = In[T];
  Part[T + 32] = 0.0F;
  __syncwarp();
  for (unsigned Gap = 16; Gap > 0; Gap /= 2) {
    const float Sum = Part[T] + Part[T + Gap];
    __syncwarp();
    Part[T] = Sum;
    __syncwarp();
  }
  Out[T] = Part[0];
}

void faulty(const Buffers &B) { sumInLockstep<<<1, 32>>>(B.In, B.Out); }

void fixed(const Buffers &B) { sumInTwoSteps<<<1, 32>>>(B.In, B.Out); }
