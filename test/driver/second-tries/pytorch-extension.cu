#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

template <class T>
__global__ void whole_blocks(torch::PackedTensorAccessor32<T, 2> rows, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    gpuAtomicAdd(&rows[0][i], at::Half(1));
    __syncthreads();
  }
}
template <class T> __global__ void any_size(T *data, int n) {
  CUDA_KERNEL_ASSERT(n > 0);
  at::native::fastAtomicAdd(data, 0, at::ceil_div(n, 2), T(1), true);
  torch::headeronly::fastAtomicAdd(data, 1, n, T(1), true);
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    __syncthreads(); // expect: cuda-divergent-barrier
}

torch::Tensor run(torch::Tensor rows) {
  const int n = rows.size(1), m = rows.size(0);
  TORCH_CHECK(n % 128 == 0, "ragged rows");
  const auto stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES(rows.scalar_type(), "run", [&] {
    whole_blocks<scalar_t><<<(n + 127) / 128, 128, 0, stream>>>(
        rows.packed_accessor32<scalar_t, 2>(), n);
    any_size<<<(m + 127) / 128, 128>>>(rows.data_ptr<scalar_t>(), m);
  });
  return torch::empty_like(rows);
}
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("run", &run); }
