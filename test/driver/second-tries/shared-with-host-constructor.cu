template <class T> __global__ void stage(T *data) {
  union Scratch {
    T cells[128];
    int counts[4];
    Scratch() {}
  };
  __shared__ Scratch scratch;
  scratch.cells[threadIdx.x] = data[threadIdx.x];
  if (threadIdx.x < 10)
    __syncthreads(); // expect: cuda-divergent-barrier
}
template __global__ void stage<float>(float *);
