// Sixteen-byte accesses, four vectors apart, use a quarter of the banks.
#include "../Pair.h"

__global__ void stageSpread(const float4 *In, float4 *Out) {
  __shared__ float4 Stage[128][4];
  const int At = blockIdx.x * 128 + threadIdx.x;
  Stage[threadIdx.x][0] = In[At];
  __syncthreads();
  Out[At] = Stage[threadIdx.x ^ 64][0];
}

__global__ void stagePadded(const float4 *In, float4 *Out) {
  __shared__ float4 Stage[128][5];
  const int At = blockIdx.x * 128 + threadIdx.x;
  Stage[threadIdx.x][0] = In[At];
  __syncthreads();
  Out[At] = Stage[threadIdx.x ^ 64][0];
}

void faulty(const Buffers &B) {
  stageSpread<<<32768, 128>>>((const float4 *)B.In, (float4 *)B.Out);
}

void fixed(const Buffers &B) {
  stagePadded<<<32768, 128>>>((const float4 *)B.In, (float4 *)B.Out);
}
