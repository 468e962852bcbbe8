// check: cuda-warp-mask
__device__ float warp_min(float v) {
  for (int gap = 16; gap; gap /= 2)
    v = fminf(v, __shfl_down_sync(~0u, v, gap));
  return v;
}
__global__ void exited_lanes(float *data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  data[i] = warp_min(data[i]); // expect: cuda-warp-mask
}
__global__ void exited_warps(float *data, int rows) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / 32 >= rows)
    return;
  data[i] = warp_min(data[i]);
}
__global__ void exited_teams(float *data, int rows) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / 8 >= rows)
    return;
  float v = data[i];
  for (int gap = 4; gap; gap /= 2)
    v += __shfl_xor_sync(~0u, v, gap);
  data[i] = v;
}
__global__ void exited_before_vote(int *data, int n) {
  if (threadIdx.x >= n)
    return;
  data[threadIdx.x] = __ballot_sync(~0u, data[threadIdx.x]);
}
__global__ void omits_caller(float *data) {
  data[threadIdx.x] = __shfl_sync(0xffff, data[threadIdx.x], 0); // expect: cuda-warp-mask
  if (threadIdx.x % 32 < 16)
    data[threadIdx.x] = __shfl_xor_sync(0xffff, data[threadIdx.x], 16); // expect: cuda-warp-mask
}
__global__ void halves(float *data) {
  const unsigned mask = threadIdx.x % 32 < 16 ? 0xffffu : 0xffff0000u;
  float v = data[threadIdx.x];
  for (int gap = 8; gap; gap /= 2)
    v += __shfl_xor_sync(mask, v, gap);
  if (threadIdx.x < 16)
    for (int gap = 8; gap; gap /= 2)
      v += __shfl_down_sync(0xffff, v, gap);
  if (threadIdx.x < 32)
    v = warp_min(v);
  if (data[threadIdx.x / 32] > 0)
    v = warp_min(v);
  if (threadIdx.x % 2)
    v = __shfl_sync(~0u, v, 0);
  else
    v = __shfl_sync(~0u, v, 1);
  __syncthreads();
  data[threadIdx.x] = v;
}
__global__ void stride_loop(float *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    data[i] = __shfl_xor_sync(~0u, data[i], 1); // expect: cuda-warp-mask
}
__global__ void live_lanes_skip_vote(const int *in, unsigned *out) {
  unsigned votes = 0;
  if (threadIdx.x % 32 < 20)
    votes = __ballot_sync(~0u, in[threadIdx.x]); // expect: cuda-warp-mask
  out[threadIdx.x] = votes;
}
__global__ void active_masks(float *data, int *counter) {
  if (data[threadIdx.x] > 0) {
    const unsigned active = __activemask();
    const int leader = __ffs(active) - 1;
    int first = threadIdx.x % 32 == leader ? atomicAdd(counter, __popc(active)) : 0;
    first = __shfl_sync(active, first, leader);
    data[first] += __shfl_down_sync(active, data[threadIdx.x], 1); // expect: cuda-warp-mask
  }
}
__global__ void half_a_warp(float *data) {
  float v = data[threadIdx.x];
  for (int gap = 8; gap; gap /= 2)
    v += __shfl_down_sync(~0u, v, gap);
  data[threadIdx.x] = v;
}
void launch(float *data) { half_a_warp<<<1, 16>>>(data); }
__global__ void teams_guarded_twice(float *data, int rows, int whole_rows) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 4;
  float v = 0;
  if (row < rows)
    v = __shfl_xor_sync(~0u, data[row], 1);
  if (row < whole_rows)
    data[row] = __shfl_xor_sync(~0u, v, 2);
}

__global__ void wholeWarpsOnly(float *data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  if (i / 32 + 1 < n / 32)
    data[i] += __shfl_xor_sync(~0u, data[i], 16);
}

__global__ void rowsOfWholeWarps(float *data, int rows, int width) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / width >= rows)
    return;
  data[i] += __shfl_xor_sync(~0u, data[i], 16);
}
void startRows(float *data, int rows, int width) {
  if (width % 32 == 0)
    rowsOfWholeWarps<<<rows * width / 256 + 1, 256>>>(data, rows, width);
}

// The mask fits blocks of (8, n), and no launch says otherwise.
__global__ void firstRowOfEight(float *data) {
  if (threadIdx.y == 0)
    data[threadIdx.x] = __shfl_sync(0xff, data[threadIdx.x], 0);
}
__global__ void survivors_write_nothing(const int *skip, float *data, int n) {
  if (threadIdx.x < n && skip[blockIdx.x])
    return;
  float value = threadIdx.x < n ? data[threadIdx.x] : 0;
  for (int gap = 16; gap > 0; gap /= 2)
    value += __shfl_xor_sync(0xffffffff, value, gap);
  if (threadIdx.x < n)
    data[threadIdx.x] = value;
}
__global__ void power_of_two_bound(const int *data, int *out, int bits) {
  const int size = max(1 << bits, 32);
  for (int i = threadIdx.x; i < size; i += 32)
    out[i] = __ballot_sync(0xffffffff, data[i]);
}
void launch_one_warp(int *data, int bits) { power_of_two_bound<<<1, 32>>>(data, data, bits); }
template <int Group> __global__ void short_butterfly(float *data, int rows) {
  if (threadIdx.x / Group >= rows)
    return;
  float sum = data[threadIdx.x];
  for (int gap = Group / 2; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, gap);
  data[threadIdx.x] = sum;
}
__global__ void matrix_load_needs_whole_warps(const unsigned *in, unsigned *out, int n) {
  __shared__ unsigned tile[32];
  for (int i = threadIdx.x; i < n; i += 32) {
    tile[threadIdx.x] = in[i];
    __syncwarp();
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(out[i]) : "l"(tile));
  }
  __syncthreads();
}
__global__ void ragged_loop_with_no_matrix(const unsigned *in, unsigned *out, int n) {
  __shared__ unsigned tile[32];
  for (int i = threadIdx.x; i < n; i += 32) {
    tile[threadIdx.x] = in[i];
    __syncwarp(); // expect: cuda-warp-mask
    out[i] = tile[0];
  }
  __syncthreads();
}
__global__ void warp_size_from_the_host(int *data, int width) {
  int sum = data[threadIdx.x];
  if (threadIdx.x / width == 0)
    sum += __shfl_up_sync(0xffffffff, sum, 1, width);
  data[threadIdx.x] = sum;
}
