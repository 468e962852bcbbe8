// Clang rejects each of these, and nvcc does not.
struct Counter {
  __device__ Counter() : value(0) {}
  int value;
};
template <class T> __global__ void step() {
  __shared__ T counter;
  extern __shared__ int first;
  unsigned lane;
  asm volatile("mov.u32 %0, %laneid;" : "=r"(lane));
  if (lane < counter.value + first)
    __syncthreads(); // expect: cuda-divergent-barrier
}
__device__ int twice(int);
__host__ __device__ int twice(int x) { return 2 * x; }
void launch() { step<Counter><<<1, 64>>>(); }
