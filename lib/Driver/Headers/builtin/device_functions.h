#pragma once

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t) __attribute__((nothrow));
__device__ void free(void *) __attribute__((nothrow));
__device__ void __assert_fail(const char *, const char *, unsigned,
                              const char *);
}

#define __CUDA_TIDY_DEVICE_MIN_MAX(Result, Left, Right)                        \
  inline __device__ Result min(Left a, Right b) {                              \
    return (Result)a < (Result)b ? a : b;                                      \
  }                                                                            \
  inline __device__ Result max(Left a, Right b) {                              \
    return (Result)a < (Result)b ? b : a;                                      \
  }
#define __CUDA_TIDY_DEVICE_MIN_MAX_OF(Result, Other)                           \
  __CUDA_TIDY_DEVICE_MIN_MAX(Result, Result, Result)                           \
  __CUDA_TIDY_DEVICE_MIN_MAX(Result, Result, Other)                            \
  __CUDA_TIDY_DEVICE_MIN_MAX(Result, Other, Result)
__CUDA_TIDY_DEVICE_MIN_MAX_OF(unsigned, int)
__CUDA_TIDY_DEVICE_MIN_MAX_OF(unsigned long, long)
__CUDA_TIDY_DEVICE_MIN_MAX_OF(unsigned long long, long long)
__CUDA_TIDY_DEVICE_MIN_MAX_OF(double, float)
__CUDA_TIDY_DEVICE_MIN_MAX(long, long, long)
__CUDA_TIDY_DEVICE_MIN_MAX(long long, long long, long long)
__CUDA_TIDY_DEVICE_MIN_MAX(float, float, float)

__device__ float rsqrt(float), rcbrt(float), sinpi(float), cospi(float),
    exp10(float), erfinv(float), erfcinv(float), normcdf(float),
    normcdfinv(float);
__device__ void sincos(float, float *, float *),
    sincospi(float, float *, float *);
__host__ float rsqrtf(float), rsqrt(float);
__host__ double rsqrt(double);

#define __CUDA_TIDY_SCOPES(Operation, T, ...)                                  \
  __device__ T atomic##Operation(T *, __VA_ARGS__);                            \
  __device__ T atomic##Operation##_block(T *, __VA_ARGS__);                    \
  __device__ T atomic##Operation##_system(T *, __VA_ARGS__);
#define __CUDA_TIDY_INTEGERS(Operation)                                        \
  __CUDA_TIDY_SCOPES(Operation, int, int)                                      \
  __CUDA_TIDY_SCOPES(Operation, unsigned, unsigned)                            \
  __CUDA_TIDY_SCOPES(Operation, long long, long long)                          \
  __CUDA_TIDY_SCOPES(Operation, unsigned long long, unsigned long long)
__CUDA_TIDY_INTEGERS(Add)
__CUDA_TIDY_INTEGERS(Sub)
__CUDA_TIDY_INTEGERS(Exch)
__CUDA_TIDY_INTEGERS(Min)
__CUDA_TIDY_INTEGERS(Max)
__CUDA_TIDY_INTEGERS(And)
__CUDA_TIDY_INTEGERS(Or)
__CUDA_TIDY_INTEGERS(Xor)
__CUDA_TIDY_SCOPES(Add, float, float)
__CUDA_TIDY_SCOPES(Exch, float, float)
__CUDA_TIDY_SCOPES(Inc, unsigned, unsigned)
__CUDA_TIDY_SCOPES(Dec, unsigned, unsigned)
__CUDA_TIDY_SCOPES(CAS, int, int, int)
__CUDA_TIDY_SCOPES(CAS, unsigned, unsigned, unsigned)
__CUDA_TIDY_SCOPES(CAS, unsigned short, unsigned short, unsigned short)
__CUDA_TIDY_SCOPES(CAS, unsigned long long, unsigned long long,
                   unsigned long long)
#if __CUDA_ARCH__ >= 600
__CUDA_TIDY_SCOPES(Add, double, double)
#endif

template <class T> __device__ unsigned __match_any_sync(unsigned, T);
template <class T> __device__ unsigned __match_all_sync(unsigned, T, int *);
__device__ void __nanosleep(unsigned);
__device__ int __dp4a(int, int, int);
__device__ unsigned __dp4a(unsigned, unsigned, unsigned);
__device__ size_t __cvta_generic_to_shared(const void *);
__device__ size_t __cvta_generic_to_global(const void *);
__device__ unsigned __isGlobal(const void *), __isShared(const void *);
