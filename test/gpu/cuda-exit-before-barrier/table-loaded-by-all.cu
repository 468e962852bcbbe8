// Every thread should load one entry of a table, but some return on their data.
#include "../Pair.h"

__global__ void lookUpReturning(const float *In, const int *Keys, float *Out) {
  __shared__ float Table[256];
  const int Key = Keys[threadIdx.x];
  if (Key % 4 == 0)
    return;
  Table[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  Out[threadIdx.x] = Table[255 - threadIdx.x] * Key;
}

__global__ void lookUpStaying(const float *In, const int *Keys, float *Out) {
  __shared__ float Table[256];
  Table[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  const int Key = Keys[threadIdx.x];
  if (Key % 4 == 0)
    return;
  Out[threadIdx.x] = Table[255 - threadIdx.x] * Key;
}

void faulty(const Buffers &B) {
  lookUpReturning<<<1, 256>>>(B.In, B.Keys, B.Out);
}

void fixed(const Buffers &B) { lookUpStaying<<<1, 256>>>(B.In, B.Keys, B.Out); }
