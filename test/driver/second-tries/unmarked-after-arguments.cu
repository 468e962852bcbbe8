template <int Lanes, class T> struct Sums {
  template <int Step> static __device__ void gather(T *, int) { __syncthreads(); }
};
template <> struct Sums<16, float> {
  template <int Step> static __device__ void gather(float *, int) { __syncthreads(); }
};
template <int Lanes, int Step> __global__ void total(float *parts) {
  if (threadIdx.x < 10)
    Sums<Lanes, float>::gather<Step>(parts, 1); // expect: cuda-divergent-barrier
}
template __global__ void total<16, 2>(float *);
