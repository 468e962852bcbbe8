// A project's own cuda.h must not stand in for the toolkit's in Clang's
// wrapper.
#ifdef __CUDA_TIDY_IN_WRAPPER
// Only a toolkit has this way to it.
#include <crt/../cuda.h>
#if CUDA_VERSION >= 13000
// Puts back the members that cudaDeviceProp has lost, after one that it keeps.
#define totalConstMem                                                          \
  totalConstMem;                                                               \
  int clockRate, memoryClockRate, computeMode, deviceOverlap,                  \
      kernelExecTimeoutEnabled, cooperativeMultiDeviceLaunch,                  \
      maxTexture1DLinear, singleToDoublePrecisionPerfRatio
#endif
#else
#include_next "cuda.h"
#endif
