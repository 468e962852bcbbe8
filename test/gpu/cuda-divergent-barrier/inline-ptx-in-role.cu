// Only the arithmetic warps reach an inline barrier that counts the whole
// block.
#include "../Pair.h"

__global__ void rolesOwnBarrier(const float *In, float *Out) {
  __shared__ float Square[128];
  const unsigned T = threadIdx.x;
  if (T / 32 < 4) {
    Square[T] = In[T] * In[T];
    asm volatile("bar.sync 0;" ::: "memory");
    Out[T] = Square[127 - T];
  } else {
    Out[T] = In[T];
  }
}

__global__ void rolesCommonBarrier(const float *In, float *Out) {
  __shared__ float Square[128];
  const unsigned T = threadIdx.x;
  if (T / 32 < 4)
    Square[T] = In[T] * In[T];
  asm volatile("bar.sync 0;" ::: "memory");
  Out[T] = T / 32 < 4 ? Square[127 - T] : In[T];
}

void faulty(const Buffers &B) { rolesOwnBarrier<<<1, 192>>>(B.In, B.Out); }

void fixed(const Buffers &B) { rolesCommonBarrier<<<1, 192>>>(B.In, B.Out); }
