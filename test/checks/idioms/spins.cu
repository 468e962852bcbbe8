// check: cuda-spin-wait
#include <cuda/atomic>
#include <curand_kernel.h>

__device__ int ready;
__global__ void device_variable() {
  while (!ready) // expect: cuda-spin-wait
    ;
}
__global__ void hints(const int *flag) {
  while (__ldg(flag) == 0) { // expect: cuda-spin-wait
  }
  while (__ldcg(flag + 1) == 0) { // expect: cuda-spin-wait
  }
}
__global__ void read_only(const int *__restrict__ flag) {
  while (*flag == 0) // expect: cuda-spin-wait
    __threadfence();
}
__global__ void clobber(int *flag) {
  while (*flag == 0) // expect: cuda-spin-wait
    asm volatile("" ::: "memory");
}
__global__ void time_outs(int *flag, int *out) {
  for (int tries = 0; *flag == 0 && tries < 1000; ++tries) { // expect: cuda-spin-wait
  }
  const long long start = clock64();
  while (flag[1] == 0 && clock64() - start < 1000) // expect: cuda-spin-wait
    out[0] += 1;
  for (int tries = 0; tries < 1000; ++tries) // expect: cuda-spin-wait
    if (flag[2])
      break;
}
__global__ void other_shapes(int *flag, int *log) {
  for (;;) // expect: cuda-spin-wait
    if (*flag == 3)
      break;
  int seen = flag[1];
  while (seen != 2) // expect: cuda-spin-wait
    seen = flag[1];
  const int once = flag[2];
  while (once == 0) { // expect: cuda-spin-wait
  }
  int n = 0;
  while (flag[3] == 0) // expect: cuda-spin-wait
    log[n++ % 8] = 1;
  bool done = false;
  while (!done) { // expect: cuda-spin-wait
    if (flag[4] == 1)
      done = true;
  }
retry: // expect: cuda-spin-wait
  if (flag[5] == 0)
    goto retry;
}
__global__ void block_scope(int *flag) {
  __shared__ int near;
  while (*flag == 0) // expect: cuda-spin-wait
    __threadfence_block();
  while (near == 0)
    __threadfence_block();
  while (near == 1)
    __nanosleep(20);
  cuda::atomic_ref<int, cuda::thread_scope_block> far(flag[1]);
  while (far.load() == 0) { // expect: cuda-spin-wait
  }
  cuda::atomic_ref<int, cuda::thread_scope_block> close(near);
  while (close.load() == 0) {
  }
}
__global__ void barrier_and_foreign_flag(int *flag) {
  while (*flag == 0) // expect: cuda-spin-wait
    __syncthreads();
}
__global__ void fresh(int *flag, const int *target, cuda::atomic<int> *counter) {
  while (atomicAdd(flag, 0) < *target) {
  }
  while (atomicCAS(flag, 0, 1) != 0) {
  }
  while (*(volatile int *)flag != *target) {
  }
  while (cuda::atomic_ref<int, cuda::thread_scope_device>(*flag).load(cuda::memory_order_acquire) == 0) {
  }
  while (*counter < 3) {
  }
  int seen;
  do {
    asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(flag));
  } while (!seen);
  int old = *flag, assumed;
  do {
    assumed = old;
    old = atomicCAS(flag, assumed, assumed * 2);
  } while (old != assumed);
}
struct Settings {
  int count, stop;
};
__global__ void not_waits(const Settings *settings, float *data, int n) {
  __shared__ int changed;
  do {
    __syncthreads();
    changed = 0;
    __syncthreads();
    if (data[threadIdx.x]-- > 0)
      changed = 1;
    __syncthreads();
  } while (changed);
  for (int i = 0; i < n; ++i) {
    if (settings->stop)
      break;
    data[i] = 0;
  }
  int i = 0;
  while (i < settings->count)
    ++i;
  float x = data[0];
  while (x > data[1])
    x /= 2;
  data[i] = x;
}
__global__ void rejection_sampling(curandState *states, const float *limits, float *out) {
  const float limit = limits[threadIdx.x];
  bool again = true;
  while (again)
    if (curand_uniform(states + threadIdx.x) < limit)
      again = false;
  *out = 1;
}
__global__ void solve_when_ready(const int *starts, const int *columns, int *solved, float *x) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  int next = starts[row];
  while (next < starts[row + 1]) { // expect: cuda-spin-wait
    if (solved[columns[next]]) {
      sum += x[columns[next]];
      ++next;
    }
  }
  x[row] = sum;
  __threadfence();
  solved[row] = 1;
}
__global__ void solve_when_seen(const int *starts, const int *columns, volatile int *solved) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  for (int next = starts[row]; next < starts[row + 1];)
    if (solved[columns[next]])
      ++next;
  solved[row] = 1;
}
__global__ void sweep_until_settled(const int *parents, int *depths, int n) {
  bool waits;
  do { // expect: cuda-spin-wait
    waits = false;
    for (int node = threadIdx.x; node < n; node += blockDim.x) {
      if (depths[parents[node]] < 0)
        waits = true;
      else
        depths[node] = depths[parents[node]] + 1;
    }
  } while (waits);
}
__global__ void sort_own_row(float *rows, int *labels, int n, int width) {
  float *keys = rows + threadIdx.x * n;
  bool swapped;
  do {
    swapped = false;
    for (int i = 1; i < n; ++i)
      if (keys[i - 1] > keys[i]) {
        const float larger = keys[i - 1];
        keys[i - 1] = keys[i];
        keys[i] = larger;
        for (int k = 0; k < width; ++k)
          labels[i * width + k] ^= 1;
        swapped = true;
      }
  } while (swapped);
}
__global__ void trace_back(char *moves, int n, int *out) {
  moves[threadIdx.x] = 1;
  int row = n, column = n;
  while (row > 0 && column > 0) {
    const char move = moves[row * n + column];
    if (move == 1)
      --row;
    else if (move == 2)
      --column;
  }
  *out = row + column;
}
__global__ void relax_own_values(const float *gain, float *out) {
  float value = out[threadIdx.x], weight = 1, last = 0;
  while (true) {
    if (value < *gain)
      weight = 0;
    if (weight == last)
      break;
    last = weight;
    value = *gain * (1 + weight);
  }
  out[threadIdx.x] = value;
}
__global__ void chase_from_shared(const int *left) {
  __shared__ int node;
  node = 0;
  while (left[node] != -1)
    node = left[node];
}
