// The project has a cuda.h of its own on its include path.
#include "cuda.h"
__global__ void step() {
  if (threadIdx.x < LANES)
    __syncthreads(); // expect: cuda-divergent-barrier
}
