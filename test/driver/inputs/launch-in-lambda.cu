// Each guard is dead only in the block that the launch gives.
__global__ void from_lambda() {
  if (threadIdx.x < 48)
    __syncthreads();
}
__global__ void from_kernel() {
  if (threadIdx.x < 40)
    __syncthreads();
}
template <class T> __global__ void from_template(T) {
  if (threadIdx.x < 24)
    __syncthreads();
}
__global__ void parent() { from_kernel<<<1, 40>>>(); }
void launch(cudaStream_t stream) {
  [&] { from_lambda<<<1, 48, 0, stream>>>(); }();
  [](auto value) { from_template<<<1, 24>>>(value); }(1);
}
