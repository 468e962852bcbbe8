// check: cuda-clock-reorder
__device__ unsigned now() {
  unsigned cycles;
  asm volatile("mov.u32 %0, %%clock;" : "=r"(cycles));
  return cycles;
}
__global__ void unused(float x, unsigned *out) {
  const unsigned start = now();
  for (int k = 0; k < 100; ++k)
    x = x * x + 1;
  *out = now() - start; // expect: cuda-clock-reorder
}
__global__ void tied_by_asm(float x, float *result, long long *out) {
  const long long start = clock64();
  asm volatile("" : "+f"(x)::"memory");
  for (int k = 0; k < 100; ++k)
    x = x * x + 1;
  asm volatile("" : "+f"(x)::"memory");
  const long long stop = clock64(); // expect: cuda-clock-reorder
  *out = stop - start;
  *result = x;
}
__global__ void store_alone(float x, volatile float *sink, long long *out) {
  const long long start = clock64();
  *sink = sinf(x) * cosf(x);
  *out = clock64() - start; // expect: cuda-clock-reorder
}
__global__ void load_alone(volatile float *source, float *result, long long *out) {
  const long long start = clock64();
  const float x = *source;
  *out = clock64() - start; // expect: cuda-clock-reorder
  *result = x;
}
__global__ void barrier_beside_registers(float x, float *result, clock_t *stamps) {
  stamps[0] = clock();
  __syncthreads();
  for (int k = 0; k < 100; ++k)
    x = x * x + 1;
  __syncthreads();
  stamps[1] = clock(); // expect: cuda-clock-reorder
  *result = x;
}
__global__ void pointer_chase(const int *next, int *result, long long *out) {
  int at = 0;
  const long long start = clock64();
  for (int k = 0; k < 100; ++k)
    at = next[at];
  *out = clock64() - start; // expect: cuda-clock-reorder
  *result = at;
}
__global__ void reduction(const float *in, float *result, clock_t *stamps) {
  __shared__ float cell[256];
  if (threadIdx.x == 0)
    stamps[blockIdx.x] = clock();
  cell[threadIdx.x] = in[threadIdx.x];
  for (int gap = 128; gap; gap /= 2) {
    __syncthreads();
    if (threadIdx.x < gap)
      cell[threadIdx.x] += cell[threadIdx.x + gap];
  }
  __syncthreads();
  if (threadIdx.x == 0)
    stamps[blockIdx.x + gridDim.x] = clock();
}
__global__ void overhead_and_barrier(long long *out) {
  const long long a = clock64(), b = clock64();
  __syncthreads();
  const long long c = clock64();
  out[0] = b - a;
  out[1] = c - b;
}
__global__ void waited(volatile int *flag, long long *out) {
  const long long start = clock64();
  while (clock64() - start < 1000) {
  }
  *out = clock64() - start;
}
__global__ void each_round_pinned(volatile float *cell, long long *out) {
  long long total = 0;
  for (int k = 0; k < 10; ++k) {
    const long long start = clock64();
    *cell = *cell * 3 + 1;
    total += clock64() - start;
  }
  *out = total;
}
__global__ void chase_in_volatile_asm(long long *links, long long *out) {
  long long at = links[0];
  const long long start = clock64();
  for (int i = 0; i < 1000; ++i)
    asm volatile("ld.global.ca.u64 %0, [%0];" : "+l"(at) : : "memory");
  out[0] = clock64() - start;
  out[1] = at;
}
