// Enough of PyTorch's interface that an extension's launchers parse, so that
// its kernels are instantiated and their launches are seen.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <algorithm>
#include <initializer_list>
#include <iostream>
#include <limits>
#include <optional>
#include <stdexcept>
#include <stdint.h>
#include <string>
#include <tuple>
#include <vector>

namespace at {

template <class Native> struct alignas(2) __Narrow {
  unsigned short x;
  __Narrow() = default;
  __host__ __device__ __Narrow(float value) : x(value) {}
  __host__ __device__ __Narrow(const Native &value) : __Narrow(float(value)) {}
  __host__ __device__ operator float() const { return x; }
  explicit __host__ __device__ operator Native() const {
    return Native(float(x));
  }
  __host__ __device__ void operator+=(float part) { x += part; }
  __host__ __device__ void operator-=(float part) { x -= part; }
  __host__ __device__ void operator*=(float factor) { x *= factor; }
  __host__ __device__ void operator/=(float divisor) { x /= divisor; }
};
using Half = __Narrow<__half>;
using BFloat16 = __Narrow<__nv_bfloat16>;
template <class T> struct alignas(2 * sizeof(T)) complex {
  T real_, imag_;
  __host__ __device__ complex(T re = 0, T im = 0) : real_(re), imag_(im) {}
  __host__ __device__ T real() const { return real_; }
  __host__ __device__ T imag() const { return imag_; }
#define __CUDA_TIDY_OPERATOR(Sign)                                             \
  friend __host__ __device__ complex operator Sign(complex a, complex b) {     \
    return {a.real_ Sign b.real_, a.imag_ Sign b.imag_};                       \
  }                                                                            \
  __host__ __device__ void operator Sign## = (complex b) {                     \
    *this = *this Sign b;                                                      \
  }
  // The checks follow what a value depends on, never what it is.
  __CUDA_TIDY_OPERATOR(+)
  __CUDA_TIDY_OPERATOR(-)
  __CUDA_TIDY_OPERATOR(*)
  __CUDA_TIDY_OPERATOR(/)
};
template <class T, bool> using acc_type = decltype(T() + T());

template <class T> using opmath_type = acc_type<T, true>;
using std::numeric_limits;

enum class ScalarType {
  Byte,
  Char,
  Short,
  Int,
  Long,
  Half,
  Float,
  Double,
  Bool,
  BFloat16
};
extern const ScalarType kByte, kChar, kShort, kInt, kLong, kHalf, kFloat,
    kDouble, kBool, kBFloat16, kUInt8, kInt8, kInt16, kInt32, kInt64, kFloat16,
    kFloat32, kFloat64;

/// Stands for options, devices and guards, of which no check asks anything.
struct __Setting {
  template <class... T> __Setting(const T &...);
  template <class... T> __Setting device(const T &...) const;
  template <class... T> __Setting requires_grad(const T &...) const;
  template <class T> __Setting dtype(const T &) const;
  ScalarType dtype() const;
  bool is_cuda() const;
  int index() const;
  ScalarType scalarType() const;
  bool operator==(const __Setting &) const, operator!=(const __Setting &) const;
};
using TensorOptions = __Setting;
using Device = __Setting;
using DeviceGuard = __Setting;
extern const __Setting kCPU, kCUDA;
template <class T> __Setting dtype(const T &);
template <class T> __Setting device(const T &);
template <class T> __Setting device_of(const T &);
using IntArrayRef = std::vector<int64_t>;
using std::nullopt;
using std::optional;

template <class> struct RestrictPtrTraits;
template <class> struct DefaultPtrTraits;
template <class T, size_t Rank, template <class> class = DefaultPtrTraits,
          class Index = int64_t>
struct GenericPackedTensorAccessor {
  T *first;
  Index sizes[Rank], strides[Rank];
  __host__ __device__ Index size(Index axis) const { return sizes[axis]; }
  __host__ __device__ Index stride(Index axis) const { return strides[axis]; }
  __host__ __device__ T *data() const { return first; }
  template <size_t Axis> struct Slice {
    T *first;
    const Index *strides;
    __host__ __device__ decltype(auto) operator[](Index at) const {
      if constexpr (Axis + 1 == Rank)
        return first[at * strides[Axis]];
      else
        return Slice<Axis + 1>{first + at * strides[Axis], strides};
    }
  };
  __host__ __device__ decltype(auto) operator[](Index at) const {
    return Slice<0>{first, strides}[at];
  }
};
template <class T, size_t Rank,
          template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 =
    GenericPackedTensorAccessor<T, Rank, Traits, int>;
template <class T, size_t Rank,
          template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 = GenericPackedTensorAccessor<T, Rank, Traits>;

template <class T, size_t Rank,
          template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using PackedTensorAccessor =
    GenericPackedTensorAccessor<T, Rank, Traits, Index>;

struct Tensor {
  Tensor();
  int64_t size(int64_t) const, stride(int64_t) const, numel() const,
      dim() const, ndimension() const, element_size() const, get_device() const;
  IntArrayRef sizes() const, strides() const;
  bool is_cuda() const, is_contiguous() const, defined() const;
  ScalarType scalar_type() const, dtype() const;
  __Setting options() const, device() const, type() const;
  void *data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T> T *data() const;
  template <class T> T item() const;
  template <class T, size_t Rank,
            template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor32<T, Rank, Traits> packed_accessor32() const;
  template <class T, size_t Rank,
            template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor64<T, Rank, Traits> packed_accessor64() const;
  Tensor contiguous() const, clone() const, zero_() const,
      view(IntArrayRef) const, permute(IntArrayRef) const,
      reshape(IntArrayRef) const, to(__Setting) const,
      transpose(int64_t, int64_t) const;
};
using TensorList = std::vector<Tensor>;
Tensor empty(IntArrayRef, __Setting = {}), zeros(IntArrayRef, __Setting = {}),
    ones(IntArrayRef, __Setting = {}),
    full(IntArrayRef, double, __Setting = {}),
    empty_like(const Tensor &, __Setting = {}),
    zeros_like(const Tensor &, __Setting = {});

namespace cuda {
struct CUDAStream {
  operator cudaStream_t() const;
  cudaStream_t stream() const;
};
CUDAStream getCurrentCUDAStream(int = -1);
cudaDeviceProp *getCurrentDeviceProperties();
using CUDAGuard = __Setting;
using OptionalCUDAGuard = __Setting;
template <class T> __host__ __device__ T ATenCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}
} // namespace cuda
template <class T> __host__ __device__ T ceil_div(T a, T b) {
  return cuda::ATenCeilDiv(a, b);
}
} // namespace at

// Projects open these namespaces, so they cannot be aliases.
namespace c10 {
using namespace at;
namespace cuda = at::cuda;
} // namespace c10
namespace torch {
using namespace at;
} // namespace torch

template <class T, class U> __device__ T gpuAtomicAdd(T *sum, U part) {
  return atomicAdd(reinterpret_cast<float *>(sum), float(part));
}

namespace at {
namespace native {
template <class T, class Index, class U>
__device__ void fastAtomicAdd(T *sums, Index at, Index, U part, bool) {
  gpuAtomicAdd(sums + at, part);
}
} // namespace native
} // namespace at
namespace torch {
namespace headeronly {
using namespace at;
using at::native::fastAtomicAdd;
} // namespace headeronly
} // namespace torch

#define C10_WARP_SIZE 32
#define C10_HOST_DEVICE __host__ __device__
#define C10_DEVICE __device__
#define C10_CUDA_CHECK(call) (void)(call)
#define C10_CUDA_KERNEL_LAUNCH_CHECK()
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_ERROR(...) __builtin_trap()
#define TORCH_CHECK(test, ...)                                                 \
  if (!(test)) {                                                               \
    __builtin_trap();                                                          \
  }
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define CUDA_KERNEL_ASSERT TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define PYBIND11_MODULE(name, module) template <class T> void __bind(T &module)

// Each dispatch is instantiated for one type.
#define __CUDA_TIDY_DISPATCH(Type, ...)                                        \
  [&] {                                                                        \
    using scalar_t = Type;                                                     \
    return __VA_ARGS__();                                                      \
  }()
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...)                            \
  __CUDA_TIDY_DISPATCH(int, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...)                            \
  __CUDA_TIDY_DISPATCH(float, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_TYPES_AND(extra, ...)                             \
  AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(extra, ...)                            \
  AT_DISPATCH_FLOATING_TYPES_AND(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_ALL_TYPES_AND AT_DISPATCH_FLOATING_TYPES_AND
#define AT_DISPATCH_ALL_TYPES_AND2 AT_DISPATCH_FLOATING_TYPES_AND2
