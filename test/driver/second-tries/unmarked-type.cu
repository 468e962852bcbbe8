template <class T> struct Folder {
  struct Join {
    __device__ T operator()(T a, T b) const { return a + b; }
  };
};
template <class T, class Op> __device__ T apply(T a, Op op) { return op(a, a); }
template <class T> __global__ void twice(T *parts) {
  parts[0] = apply(parts[1], Folder<T>::Join());
  if (threadIdx.x < 10)
    __syncthreads(); // expect: cuda-divergent-barrier
}
template __global__ void twice<float>(float *);
