template <int Rows = 4> __global__ void parent() {
  constexpr int Rows = 8;
  cudaDeviceSynchronize();
  if (threadIdx.x < Rows)
    __syncthreads(); // expect: cuda-divergent-barrier
}
void launch() {
  parent<<<1, 64>>>();
  cudaError_t (*wait)() = cudaDeviceSynchronize;
  wait();
}
