// Written for GPUs that lacked both functions for doubles.
__device__ double atomicAdd(double *sum, double part) { return *sum += part; }
__device__ inline double __shfl_xor(double value, int lanes) {
  return __shfl_xor(float(value), lanes);
}
__global__ void total(double *sum) {
  __device__ __shared__ double parts[64];
  parts[threadIdx.x] = __shfl_xor(sum[1], 1);
  if (threadIdx.x < 10)
    __syncthreads(); // expect: cuda-divergent-barrier
  atomicAdd(sum, parts[0]);
}
