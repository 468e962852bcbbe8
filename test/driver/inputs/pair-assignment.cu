#include <cuda_fp16.h>
__global__ void clear(half2 *pairs, half one) {
  pairs[0] = {};
  pairs[1] = {one, one};
  if (threadIdx.x < 10)
    __syncthreads(); // expect: cuda-divergent-barrier
}
