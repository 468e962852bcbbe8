#pragma once

#define __CUDA_TIDY_VECTORS(Name, T)                                           \
  struct Name##1 { T x; };                                                     \
  struct __align__(2 * sizeof(T)) Name##2 { T x, y; };                         \
  struct Name##3 { T x, y, z; };                                               \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Name##4 {               \
    T x, y, z, w;                                                              \
  };                                                                           \
  inline __host__ __device__ Name##1 make_##Name##1(T x) { return {x}; }       \
  inline __host__ __device__ Name##2 make_##Name##2(T x, T y) {                \
    return {x, y};                                                             \
  }                                                                            \
  inline __host__ __device__ Name##3 make_##Name##3(T x, T y, T z) {           \
    return {x, y, z};                                                          \
  }                                                                            \
  inline __host__ __device__ Name##4 make_##Name##4(T x, T y, T z, T w) {      \
    return {x, y, z, w};                                                       \
  }
__CUDA_TIDY_VECTORS(char, signed char)
__CUDA_TIDY_VECTORS(uchar, unsigned char)
__CUDA_TIDY_VECTORS(short, short)
__CUDA_TIDY_VECTORS(ushort, unsigned short)
__CUDA_TIDY_VECTORS(int, int)
__CUDA_TIDY_VECTORS(uint, unsigned)
__CUDA_TIDY_VECTORS(long, long)
__CUDA_TIDY_VECTORS(ulong, unsigned long)
__CUDA_TIDY_VECTORS(longlong, long long)
__CUDA_TIDY_VECTORS(ulonglong, unsigned long long)
__CUDA_TIDY_VECTORS(float, float)
__CUDA_TIDY_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned X = 1, unsigned Y = 1, unsigned Z = 1)
      : x(X), y(Y), z(Z) {}
  constexpr dim3(uint3 Size) : x(Size.x), y(Size.y), z(Size.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
