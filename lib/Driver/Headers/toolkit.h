// Brings in an installed toolkit through Clang's wrapper.

// Clang's built-in coordinates cannot be copied, nor have their address taken.
// nvcc's are plain variables, so Clang's are declared under other names.
#define threadIdx __clang_threadIdx
#define blockIdx __clang_blockIdx
#define blockDim __clang_blockDim
#define gridDim __clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
extern const __attribute__((device)) uint3 threadIdx, blockIdx;
extern const __attribute__((device)) dim3 blockDim, gridDim;

// The headers in first/ answer the wrapper's own includes.
#define __CUDA_TIDY_IN_WRAPPER
#include <__clang_cuda_runtime_wrapper.h>
#undef __CUDA_TIDY_IN_WRAPPER
#undef totalConstMem
