// A warp returns ahead of a CUB reduction, which then adds up its empty slot.
#include "../Pair.h"
#include <cub/block/block_reduce.cuh>

using Reduce = cub::BlockReduce<float, 128>;

__global__ void totalReturning(const float *In, float *Out) {
  __shared__ Reduce::TempStorage Scratch;
  if (threadIdx.x >= 96)
    return;
  const float Total = Reduce(Scratch).Sum(In[threadIdx.x]);
  if (threadIdx.x == 0)
    Out[0] = Total;
}

__global__ void totalStaying(const float *In, float *Out) {
  __shared__ Reduce::TempStorage Scratch;
  const float Value = threadIdx.x < 96 ? In[threadIdx.x] : 0.0F;
  const float Total = Reduce(Scratch).Sum(Value);
  if (threadIdx.x == 0)
    Out[0] = Total;
}

void faulty(const Buffers &B) { totalReturning<<<1, 128>>>(B.In, B.Out); }

void fixed(const Buffers &B) { totalStaying<<<1, 128>>>(B.In, B.Out); }
