// A second call of a helper overwrites the word that the first is still
// reading.
#include "../Pair.h"

__device__ float broadcast(float *Word, float Value, unsigned From) {
  if (threadIdx.x == From)
    *Word = Value;
  __syncthreads();
  return *Word;
}

__global__ void endsBackToBack(const float *In, float *Out) {
  __shared__ float Word;
  const float First = broadcast(&Word, In[threadIdx.x], 0);
  const float Last = broadcast(&Word, In[threadIdx.x], 95);
  Out[threadIdx.x] = Last - First;
}

__global__ void endsWithBarrier(const float *In, float *Out) {
  __shared__ float Word;
  const float First = broadcast(&Word, In[threadIdx.x], 0);
  __syncthreads();
  const float Last = broadcast(&Word, In[threadIdx.x], 95);
  Out[threadIdx.x] = Last - First;
}

void faulty(const Buffers &B) { endsBackToBack<<<1, 96>>>(B.In, B.Out); }

void fixed(const Buffers &B) { endsWithBarrier<<<1, 96>>>(B.In, B.Out); }
