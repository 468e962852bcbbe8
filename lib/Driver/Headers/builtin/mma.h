#pragma once
#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {
struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
typedef float tf32;
}

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  typedef T element_type;
  enum { num_elements = 8 };
  T x[num_elements];
};

template <class F, class T> __device__ void fill_fragment(F &, const T &);
template <class F, class T>
__device__ void load_matrix_sync(F &, const T *, unsigned);
template <class F, class T>
__device__ void load_matrix_sync(F &, const T *, unsigned, layout_t);
template <class F, class T>
__device__ void store_matrix_sync(T *, const F &, unsigned, layout_t);
template <class D, class A, class B, class C>
__device__ void mma_sync(D &, const A &, const B &, const C &, bool = false);
__device__ float __float_to_tf32(float);
} // namespace wmma
} // namespace nvcuda
