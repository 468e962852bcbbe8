// Every header of CUB includes this one. It puts back what CUB 3 removed and
// kernels still use.
#pragma once
#include_next <cub/config.cuh>

#if CUB_VERSION >= 300000 && !defined(__CUDA_TIDY_WITHOUT_REMOVED)
CUB_NAMESPACE_BEGIN
#define __CUDA_TIDY_FUNCTOR(Name, Result)                                      \
  struct Name {                                                                \
    template <class T, class U>                                                \
    __host__ __device__ auto operator()(const T &a, const U &b) const {        \
      return Result;                                                           \
    }                                                                          \
  };
__CUDA_TIDY_FUNCTOR(Sum, a + b)
__CUDA_TIDY_FUNCTOR(Difference, a - b)
__CUDA_TIDY_FUNCTOR(Division, a / b)
__CUDA_TIDY_FUNCTOR(Max, b > a ? b : a)
__CUDA_TIDY_FUNCTOR(Min, b < a ? b : a)
__CUDA_TIDY_FUNCTOR(Equality, a == b)
__CUDA_TIDY_FUNCTOR(Inequality, a != b)

template <class T> struct FpLimits {
  static __host__ __device__ T Max() { return T(__FLT_MAX__); }
  static __host__ __device__ T Lowest() { return T(-__FLT_MAX__); }
};

__device__ inline unsigned LaneId() { return __nvvm_read_ptx_sreg_laneid(); }
__device__ inline unsigned WarpId() { return __nvvm_read_ptx_sreg_warpid(); }
__device__ inline void CTA_SYNC() { __syncthreads(); }
__device__ inline void WARP_SYNC(unsigned mask) { __syncwarp(mask); }
CUB_NAMESPACE_END
#endif
