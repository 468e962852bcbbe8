#include <vector>
__global__ void offsets(unsigned *out) {
  __shared__ float tile[32];
  out[threadIdx.x] = (unsigned)&tile[threadIdx.x];
  if (threadIdx.x < 10)
    __syncthreads(); // expect: cuda-divergent-barrier
}
