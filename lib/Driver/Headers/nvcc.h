// What nvcc provides and Clang does not.

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>

// CUB, Thrust and libcu++ must learn that this is Clang before __NVCC__ is set.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif

#ifdef __CUDA_TIDY_NVCC_MAJOR
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ __CUDA_TIDY_NVCC_MAJOR
#define __CUDACC_VER_MINOR__ __CUDA_TIDY_NVCC_MINOR
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDA_TIDY_NVCC_MAJOR
#define __CUDA_API_VER_MINOR__ __CUDA_TIDY_NVCC_MINOR
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#endif

#undef __managed__
#define __managed__ __attribute__((device))
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

// nvcc has min and max on the host too.
#define __CUDA_TIDY_MIN_MAX(Result, Left, Right)                               \
  __host__ Result min(Left, Right);                                            \
  __host__ Result max(Left, Right);
#define __CUDA_TIDY_MIN_MAX_OF(Result, Other)                                  \
  __CUDA_TIDY_MIN_MAX(Result, Result, Result)                                  \
  __CUDA_TIDY_MIN_MAX(Result, Result, Other)                                   \
  __CUDA_TIDY_MIN_MAX(Result, Other, Result)                                   \
  __CUDA_TIDY_MIN_MAX(Other, Other, Other)
__CUDA_TIDY_MIN_MAX_OF(unsigned, int)
__CUDA_TIDY_MIN_MAX_OF(unsigned long, long)
__CUDA_TIDY_MIN_MAX_OF(unsigned long long, long long)
__CUDA_TIDY_MIN_MAX_OF(double, float)

// Loads and stores with a cache hint. Where Clang has an overload, it wins.
template <class T> struct __cuda_tidy_same {
  typedef T type;
};
#define __CUDA_TIDY_VALUE typename __cuda_tidy_same<T>::type
template <class T> __device__ T __ldg(const T *);
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T> __device__ void __stcg(T *, __CUDA_TIDY_VALUE);
template <class T> __device__ void __stcs(T *, __CUDA_TIDY_VALUE);
template <class T> __device__ void __stwb(T *, __CUDA_TIDY_VALUE);
template <class T> __device__ void __stwt(T *, __CUDA_TIDY_VALUE);

#ifdef __CUDA_TIDY_NVCC_MAJOR
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define __CUDA_TIDY_ORDER int, int = __NV_THREAD_SCOPE_SYSTEM
#define __CUDA_TIDY_ATOMIC(Operation)                                          \
  template <class T>                                                           \
  __device__ T __nv_atomic_fetch_##Operation(T *, __CUDA_TIDY_VALUE,           \
                                             __CUDA_TIDY_ORDER);               \
  template <class T>                                                           \
  __device__ void __nv_atomic_##Operation(T *, __CUDA_TIDY_VALUE,              \
                                          __CUDA_TIDY_ORDER);
__CUDA_TIDY_ATOMIC(add)
__CUDA_TIDY_ATOMIC(sub)
__CUDA_TIDY_ATOMIC(and)
__CUDA_TIDY_ATOMIC(or)
__CUDA_TIDY_ATOMIC(xor)
__CUDA_TIDY_ATOMIC(min)
__CUDA_TIDY_ATOMIC(max)
template <class T> __device__ T __nv_atomic_load_n(T *, __CUDA_TIDY_ORDER);
template <class T>
__device__ void __nv_atomic_load(const T *, T *, __CUDA_TIDY_ORDER);
template <class T>
__device__ void __nv_atomic_store_n(T *, __CUDA_TIDY_VALUE, __CUDA_TIDY_ORDER);
template <class T>
__device__ void __nv_atomic_store(T *, const T *, __CUDA_TIDY_ORDER);
template <class T>
__device__ T __nv_atomic_exchange_n(T *, __CUDA_TIDY_VALUE, __CUDA_TIDY_ORDER);
template <class T>
__device__ void __nv_atomic_exchange(T *, const T *, T *, __CUDA_TIDY_ORDER);
template <class T>
__device__ bool __nv_atomic_compare_exchange_n(T *, T *, __CUDA_TIDY_VALUE,
                                               bool, int, __CUDA_TIDY_ORDER);
template <class T>
__device__ bool __nv_atomic_compare_exchange(T *, T *, const T *, bool, int,
                                             __CUDA_TIDY_ORDER);
__device__ void __nv_atomic_thread_fence(__CUDA_TIDY_ORDER);
#endif
