// Clang's wrapper includes this for the sake of built-in coordinates that we do
// not use, and cuRAND may not be installed.
#ifndef __CUDA_TIDY_IN_WRAPPER
#include_next "curand_mtgp32_kernel.h"
#endif
