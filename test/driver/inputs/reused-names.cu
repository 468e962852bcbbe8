// Code for today's toolkits may use the names that they gave up.
__device__ int texture;
struct surface {};
__global__ void step() {
  if (threadIdx.x < texture)
    __syncthreads(); // expect: cuda-divergent-barrier
}
