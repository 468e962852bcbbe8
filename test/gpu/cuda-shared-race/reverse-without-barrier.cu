// Threads read each other's entries straight after writing their own.
#include "../Pair.h"

__global__ void reverseAtOnce(const float *In, float *Out) {
  __shared__ float Cell[128];
  Cell[threadIdx.x] = In[threadIdx.x];
  Out[threadIdx.x] = Cell[127 - threadIdx.x];
}

__global__ void reverseAfterBarrier(const float *In, float *Out) {
  __shared__ float Cell[128];
  Cell[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = Cell[127 - threadIdx.x];
}

void faulty(const Buffers &B) { reverseAtOnce<<<1, 128>>>(B.In, B.Out); }

void fixed(const Buffers &B) { reverseAfterBarrier<<<1, 128>>>(B.In, B.Out); }
