// check: cuda-divergent-barrier cuda-exit-before-barrier
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void last_block(unsigned *count, float *out) {
  __shared__ bool is_last;
  if (threadIdx.x == 0)
    is_last = atomicInc(count, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (is_last) {
    __syncthreads();
    out[threadIdx.x] = 0;
  }
}
__global__ void own_ticket(unsigned *count, float *out) {
  if (atomicInc(count, 99) == 3)
    __syncthreads(); // expect: cuda-divergent-barrier
  out[threadIdx.x] = 0;
}
__global__ void loaded_bounds(const int2 *ranges, float *out) {
  const int2 range = ranges[blockIdx.x];
  for (int i = range.x; i < range.y; ++i)
    __syncthreads();
  for (int t = range.x + threadIdx.x; t < range.y + threadIdx.x; t += blockDim.x)
    __syncthreads();
}
__global__ void own_bounds(const int *starts) {
  const int start = starts[threadIdx.x];
  for (int i = start; i < start + 4; ++i)
    __syncthreads();
  for (int i = start; i < starts[threadIdx.x + 1]; ++i)
    __syncthreads(); // expect: cuda-divergent-barrier
}
__global__ void counted_exit(float *data) {
  while (__syncthreads_count(data[threadIdx.x] > 1) > 0) {
    data[threadIdx.x] /= 2;
    __syncthreads();
  }
}
__global__ void loop_ends_first(float *data, int n) {
  int i = threadIdx.x;
  while (i < n)
    i += blockDim.x;
  __syncthreads();
  if (i > n + 3)
    __syncthreads(); // expect: cuda-divergent-barrier
  data[i] = 0;
}
__global__ void count_leaves_loop(const float *data, float *out) {
  int steps = 0;
  while (data[threadIdx.x + steps] > 0)
    ++steps;
  for (int k = 0; k < steps; ++k)
    __syncthreads(); // expect: cuda-divergent-barrier
}
__global__ void rounded_bounds(int n) {
  for (int i = threadIdx.x; i < (n + blockDim.x - 1) / blockDim.x * blockDim.x; i += blockDim.x)
    __syncthreads();
  for (int i = threadIdx.x; i < n - n % blockDim.x; i += blockDim.x)
    __syncthreads();
  for (int i = threadIdx.x; i < 4 * blockDim.x; i += blockDim.x)
    __syncthreads();
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id / blockDim.x < n)
    __syncthreads();
  if (threadIdx.x < blockDim.x)
    __syncthreads();
}
__global__ void masked_bound(int n) {
  for (int i = threadIdx.x; i < ((n + 127) & ~127); i += 128)
    __syncthreads();
  if (((blockIdx.x * 128 + threadIdx.x) >> 8) == n)
    __syncthreads();
  if (threadIdx.y > 0)
    return;
  __syncthreads();
}
__global__ void dead_by_constant(float *data, int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n)
    return;
  __syncthreads();
}
__global__ void dead_by_division(float *data, int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    __syncthreads();
}
__global__ void dead_by_block_size(int n) {
  if (threadIdx.x < n)
    __syncthreads();
}
__global__ void live_in_last_block(int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x >= n)
    return;
  __syncthreads(); // expect: cuda-exit-before-barrier
}
template <int Size> __global__ void dispatched() {
  if (threadIdx.x < Size)
    __syncthreads();
}
__global__ void one_of_two_launches() {
  if (threadIdx.x < 64)
    __syncthreads(); // expect: cuda-divergent-barrier
}
__global__ void set_by_members() {
  if (threadIdx.x < 16 && threadIdx.y < 8)
    __syncthreads();
}
__global__ void by_runtime_call() {
  if (threadIdx.x < 96)
    __syncthreads();
}
__global__ void __launch_bounds__(128) bounded() {
  if (threadIdx.x < 128)
    __syncthreads();
}
void launch(float *data, int n, int threads) {
  masked_bound<<<8, 128>>>(n);
  dead_by_constant<<<4, 256>>>(data, 1024);
  dead_by_division<<<n / 256, 256>>>(data, n);
  dead_by_block_size<<<1, threads>>>(threads);
  live_in_last_block<<<4, 256>>>(1000);
  switch (threads) {
  case 64:
    dispatched<64><<<1, threads>>>();
    break;
  case 128:
    dispatched<128><<<1, threads>>>();
    break;
  }
  one_of_two_launches<<<1, 64>>>();
  one_of_two_launches<<<1, 128>>>();
  dim3 block;
  block.x = 16;
  block.y = 8;
  set_by_members<<<1, block>>>();
  cudaLaunchKernel((void *)by_runtime_call, dim3(1), dim3(96), nullptr, 0, nullptr);
}

__global__ void warp_values(const int *in) {
  if (__any_sync(~0u, in[threadIdx.x]))
    __syncthreads(); // expect: cuda-divergent-barrier
  if (__shfl_sync(~0u, threadIdx.x / 32, 0) == 0)
    __syncthreads(); // expect: cuda-divergent-barrier
  if (__shfl_sync(~0u, in[threadIdx.x % 32], 0))
    __syncthreads();
}
__device__ float warp_sum(float v) {
  for (int gap = 16; gap; gap /= 2)
    v += __shfl_xor_sync(~0u, v, gap);
  return v;
}
__global__ void block_sum_is_shared(const float *in) {
  __shared__ float part[32];
  float v = warp_sum(in[threadIdx.x]);
  if (v > 1)
    __syncthreads(); // expect: cuda-divergent-barrier
  if (blockDim.x > 32) {
    if (threadIdx.x % 32 == 0)
      part[threadIdx.x / 32] = v;
    __syncthreads();
    v = warp_sum(part[threadIdx.x % 32]);
  }
  if (v > 1)
    __syncthreads();
}
__global__ void jumps(const int *in, int mode) {
  switch (threadIdx.x % 3) {
  case 0:
    __syncthreads(); // expect: cuda-divergent-barrier
    break;
  default:
    break;
  }
  switch (mode) {
  case 0:
    __syncthreads();
  case 1:
    __syncthreads();
  }
  int k = 0;
  do {
    if (in[threadIdx.x + k] == 0)
      break;
    __syncthreads(); // expect: cuda-divergent-barrier
  } while (++k < mode);
  threadIdx.x < 5 ? __syncthreads() : void(); // expect: cuda-divergent-barrier
  if (threadIdx.x > 3 && __syncthreads_or(mode)) // expect: cuda-divergent-barrier
    k = 0;
  if (threadIdx.x < 16 || threadIdx.x >= 16)
    __syncthreads();
again:
  __syncthreads();
  if (--mode > 0)
    goto again;
}
__device__ void own_index(int &out) { out = threadIdx.x; }
__device__ void block_index(int *out) { *out = blockIdx.x; }
struct Range {
  int first, last;
  __device__ bool empty() const { return first >= last; }
};
__device__ Range make_range(int n) { return {int(threadIdx.x), n}; }
struct Waiter {
  __device__ void operator()() const { __syncthreads(); }
};
struct Scoped {
  __device__ ~Scoped() { __syncthreads(); }
};
template <class F> __device__ void when(bool condition, F act) {
  if (condition)
    act(); // expect: cuda-divergent-barrier
}
#define SYNC_IF(c) do { if (c) __syncthreads(); } while (0)
__global__ void indirection(int n) {
  int a, b;
  own_index(a);
  block_index(&b);
  if (a < n)
    __syncthreads(); // expect: cuda-divergent-barrier
  if (b < n)
    __syncthreads();
  const Range range = make_range(n), copy = range;
  if (copy.last > 3)
    __syncthreads();
  if (!copy.empty())
    __syncthreads(); // expect: cuda-divergent-barrier
  const auto [first, last] = range;
  if (last)
    __syncthreads();
  if (first)
    __syncthreads(); // expect: cuda-divergent-barrier
  when(a < 3, Waiter());
  SYNC_IF(b < 3);
  SYNC_IF(a < 3); // expect: cuda-divergent-barrier
  const auto is_first = [=] { return a == 0; };
  if (is_first())
    __syncthreads(); // expect: cuda-divergent-barrier
  const dim3 where = threadIdx;
  if (where.x)
    __syncthreads(); // expect: cuda-divergent-barrier
  int sizes[] = {1, 2, n};
  for (int size : sizes)
    if (size > 1)
      __syncthreads();
  int own[4];
  for (int k = 0; k < 4; ++k)
    own[k] = threadIdx.x + k;
  if (own[n] > 5)
    __syncthreads(); // expect: cuda-divergent-barrier
  if (a) {
    Scoped scope; // expect: cuda-divergent-barrier
  }
}
__device__ float leaves_helper(float v) {
  if (threadIdx.x > 40)
    return 0;
  __syncthreads(); // expect: cuda-divergent-barrier
  return v;
}
__global__ void calls_helper(float *out) { out[threadIdx.x] = leaves_helper(1); }

__device__ void sync_any(cg::thread_group group) { group.sync(); }
__global__ void groups(int n) {
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<32>(block);
  if (tile.meta_group_rank() == 0) {
    tile.sync();
    sync_any(tile);
    cg::sync(block); // expect: cuda-divergent-barrier
    sync_any(block); // expect: cuda-divergent-barrier
  }
  if (block.group_index().x < n && block.size() > 4)
    block.sync();
  const cg::grid_group grid = cg::this_grid();
  for (size_t i = grid.thread_rank(); i < n; i += grid.size())
    grid.sync(); // expect: cuda-divergent-barrier
}
__global__ void grid_barrier_skipped_by_blocks(int n) {
  if (blockIdx.x < n)
    cg::this_grid().sync(); // expect: cuda-divergent-barrier
}
__global__ void assembly(float *out) {
  unsigned lane, block;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.u32 %0, %%ctaid.x;" : "=r"(block));
  if (block)
    asm volatile("barrier.sync 0;");
  if (lane)
    asm volatile("barrier.sync 0;"); // expect: cuda-divergent-barrier
  if (threadIdx.x < 64)
    asm volatile("bar.sync %0, %1;" ::"r"(1), "r"(64));
  if (threadIdx.x > 100)
    asm volatile("exit;");
  __syncthreads(); // expect: cuda-exit-before-barrier
}
__global__ void never_ends(volatile int *queue) {
  for (;;) {
    if (threadIdx.x == 0)
      *queue = 1;
    __syncthreads();
  }
}
__global__ void conditional_steps(int n, bool wide) {
  for (int i = threadIdx.x; i - threadIdx.x < n;) {
    __syncthreads();
    if (wide)
      i += 256;
    i += 256;
  }
}
template <class T, class Index> __global__ void dependent(T *data, Index n) {
  const Index id = blockIdx.x * blockDim.x + threadIdx.x;
  for (Index base = 0; base < n; base += blockDim.x)
    __syncthreads();
  auto v = data[id];
  if (v > T(0))
    __syncthreads(); // expect: cuda-divergent-barrier
  if (T::enabled(id))
    __syncthreads();
  if (id >= n)
    return;
  __syncthreads(); // expect: cuda-exit-before-barrier
}
__global__ void loop_that_ends_in_a_trap(int *data, int n) {
  if (threadIdx.x < n) {
    for (int k = 0; k < n; ++k)
      data[k] = 0;
    __trap();
  }
  __syncthreads();
}
__global__ void always_traps(int n) {
  if (threadIdx.x < n)
    __trap();
  __syncthreads();
  __trap();
}

// What the leaver misses in later rounds follows from the barrier that it skips.
__global__ void leavesPastABarrier(int *data, int n) {
  for (int round = 0; round < n; ++round) {
    __syncthreads();
    if (threadIdx.x == 0 && data[round])
      break;
    __syncthreads(); // expect: cuda-divergent-barrier
  }
}

__global__ void declaredAtTheTop(const int *data, int n) {
  int own, common;
  for (int round = 0; round < n; ++round) {
    own = data[round + threadIdx.x];
    common = data[round];
  }
  if (own)
    __syncthreads(); // expect: cuda-divergent-barrier
  if (common)
    __syncthreads();
}
__global__ void rounded_to_the_grid(const int *count, int *data) {
  const int threads = blockDim.x * gridDim.x;
  const int limit = (*count + threads - 1) / threads * threads;
  const int share = limit / threads;
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * share;
  for (int i = first; i < first + share && i < limit; ++i) {
    data[i] = 0;
    __syncthreads();
  }
}
__global__ void vote_is_never_32(int *data) {
  while (__any_sync(0xffffffff, data[threadIdx.x]) >= 32)
    __syncthreads();
}
__global__ void one_finding_for_one_return(float *data, int n) {
  if (threadIdx.x >= n)
    return;
  data[threadIdx.x] = 1;
  __syncthreads(); // expect: cuda-exit-before-barrier
  data[threadIdx.x] += data[0];
  __syncthreads();
}
__global__ void last_block_goes_apart(float *data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  if (blockIdx.x == gridDim.x - 1)
    data[i] = 0;
  else
    __syncthreads();
}
__global__ void local_array_under_a_guard(const int *data, int n) {
  int own[4][2];
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 2; ++j)
      if (threadIdx.x + j < n)
        own[i][j] = data[i * 256 + j + threadIdx.x];
  for (int i = 0; i < 4; ++i)
    if (own[i][n % 2] > 0)
      __syncthreads(); // expect: cuda-divergent-barrier
}
__global__ void atomic_read_is_shared(int *count) {
  for (int i = 0; i < atomicAdd(count, 0); ++i)
    __syncthreads();
}
__global__ void __launch_bounds__(128) rounded_up_if_need_be(int n) {
  const int end = n & 127 ? (n & ~127) + 128 : n;
  for (int i = threadIdx.x; i < end; i += 128)
    __syncthreads();
}
__global__ void rounded_up_on_the_host(int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    __syncthreads();
}
void launch_rounded(int n) {
  if (n % 128 != 0)
    n = (n / 128 + 1) * 128;
  rounded_up_on_the_host<<<(n + 127) / 128, 128>>>(n);
}
__global__ void may_be_one_warp(const float *data) {
  if (__any_sync(0xffffffff, data[threadIdx.x] > 0))
    return;
  __syncthreads();
}
__global__ void is_two_warps(const float *data) {
  if (__any_sync(0xffffffff, data[threadIdx.x] > 0))
    return;
  __syncthreads(); // expect: cuda-exit-before-barrier
}
void launch_two_warps(float *data) { is_two_warps<<<1, 64>>>(data); }
struct Sizes {
  int rows, chunk;
};
__global__ void member_is_the_block(Sizes sizes) {
  if (threadIdx.x >= sizes.chunk)
    return;
  __syncthreads();
}
__global__ void other_member(Sizes sizes) {
  if (threadIdx.x >= sizes.rows)
    return;
  __syncthreads(); // expect: cuda-exit-before-barrier
}
__global__ void member_is_the_block_only_once(Sizes sizes) {
  if (threadIdx.x >= sizes.chunk)
    return;
  __syncthreads(); // expect: cuda-exit-before-barrier
}
void launch_by_member(const Sizes &given, int rows) {
  member_is_the_block<<<1, given.chunk>>>(given);
  member_is_the_block<<<1, 64>>>(Sizes{rows, 64});
  other_member<<<1, given.chunk>>>(given);
  member_is_the_block_only_once<<<1, given.chunk>>>(given);
  member_is_the_block_only_once<<<1, given.rows>>>(given);
}
__global__ void grid_stops_short(int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id > n)
    return;
  __syncthreads();
}
__global__ void grid_stops_short_only_once(int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n)
    return;
  __syncthreads(); // expect: cuda-exit-before-barrier
}
__global__ void grid_with_a_spare_block(int n) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n)
    return;
  __syncthreads(); // expect: cuda-exit-before-barrier
}
void launch_all_but_one_block(int n, int full) {
  const int blocks = (n + 256 - 1) / 256;
  grid_stops_short<<<blocks - 1, 256>>>(n);
  grid_stops_short<<<full - 1, 256>>>(256 * full);
  grid_stops_short_only_once<<<blocks - 1, 256>>>(n);
  grid_stops_short_only_once<<<blocks, 256>>>(n);
  grid_with_a_spare_block<<<(n + 511) / 256 - 1, 256>>>(n);
}
