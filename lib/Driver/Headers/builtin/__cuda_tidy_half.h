// The two 16-bit floating-point types differ only in their names.
#pragma once

#define __CUDA_TIDY_BOTH __host__ __device__

#define __CUDA_TIDY_OPERATOR(T, Operator)                                      \
  __CUDA_TIDY_BOTH T operator Operator(const T &, const T &);                  \
  __CUDA_TIDY_BOTH T &operator Operator## = (T &, const T &);

// Wide is the suffix of the functions on pairs.
#define __CUDA_TIDY_ARITHMETIC(T, Wide)                                        \
  __CUDA_TIDY_OPERATOR(T, +)                                                   \
  __CUDA_TIDY_OPERATOR(T, -)                                                   \
  __CUDA_TIDY_OPERATOR(T, *)                                                   \
  __CUDA_TIDY_OPERATOR(T, /) __CUDA_TIDY_BOTH T operator-(const T &);          \
  __CUDA_TIDY_BOTH bool operator==(const T &, const T &),                      \
  operator!=(const T &, const T &), operator<(const T &, const T &),           \
                                    operator>(const T &, const T &),           \
                                    operator<=(const T &, const T &),          \
                                    operator>=(const T &, const T &);          \
  __CUDA_TIDY_BOTH T __hadd##Wide(T, T), __hsub##Wide(T, T),                   \
      __hmul##Wide(T, T), __h##Wide##div(T, T), __hmax##Wide(T, T),            \
      __hmin##Wide(T, T), __hfma##Wide(T, T, T), __hneg##Wide(T),              \
      __habs##Wide(T);                                                         \
  __device__ T h##Wide##exp(T), h##Wide##exp2(T), h##Wide##log(T),             \
      h##Wide##log2(T), h##Wide##floor(T), h##Wide##ceil(T), h##Wide##sqrt(T), \
      h##Wide##rsqrt(T), h##Wide##rcp(T), h##Wide##sin(T), h##Wide##cos(T);    \
  __device__ T atomicAdd(T *, T);                                              \
  __device__ T __shfl_sync(unsigned, T, int, int = 32),                        \
      __shfl_xor_sync(unsigned, T, int, int = 32),                             \
      __shfl_up_sync(unsigned, T, unsigned, int = 32),                         \
      __shfl_down_sync(unsigned, T, unsigned, int = 32);

#define __CUDA_TIDY_HALF(T, Name)                                              \
  struct T {                                                                   \
    T() = default;                                                             \
    __CUDA_TIDY_BOTH T(float);                                                 \
    __CUDA_TIDY_BOTH operator float() const;                                   \
    unsigned short __x;                                                        \
  };                                                                           \
  struct __align__(4) T##2 {                                                   \
    T##2() = default;                                                          \
    constexpr T##2(const T &a, const T &b) : x(a), y(b) {}                     \
    T x, y;                                                                    \
  };                                                                           \
  __CUDA_TIDY_ARITHMETIC(T, )                                                  \
  __CUDA_TIDY_ARITHMETIC(T##2, 2)                                              \
  __CUDA_TIDY_BOTH bool __heq(T, T), __hne(T, T), __hlt(T, T), __hle(T, T),    \
      __hgt(T, T), __hge(T, T), __hisnan(T), __hisinf(T);                      \
  __CUDA_TIDY_BOTH T __float2##Name(float), __float2##Name##_rn(float),        \
      __float2##Name##_rz(float), __double2##Name(double),                     \
      __int2##Name##_rn(int), __ushort_as_##Name(unsigned short),              \
      __short_as_##Name(short), __low2##Name(T##2), __high2##Name(T##2);       \
  __CUDA_TIDY_BOTH T##2 make_##Name##2(T, T), __halves2##Name##2(T, T),        \
      __##Name##2##Name##2(T), __float2##Name##2_rn(float),                    \
      __floats2##Name##2_rn(float, float), __float22##Name##2_rn(float2),      \
      __low2##Name##2(T##2), __high2##Name##2(T##2), __lowhigh2highlow(T##2);  \
  __CUDA_TIDY_BOTH float __##Name##2float(T), __low2float(T##2),               \
      __high2float(T##2);                                                      \
  __CUDA_TIDY_BOTH float2 __##Name##22float2(T##2);                            \
  __CUDA_TIDY_BOTH int __##Name##2int_rn(T), __##Name##2int_rz(T);             \
  __CUDA_TIDY_BOTH unsigned short __##Name##_as_ushort(T);                     \
  __CUDA_TIDY_BOTH short __##Name##_as_short(T);
