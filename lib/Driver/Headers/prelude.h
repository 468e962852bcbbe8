// Included before every source, in place of what nvcc includes by itself.
#pragma once
#pragma clang system_header

#ifdef __CUDA_TIDY_NO_TOOLKIT
#include "builtin/__cuda_tidy_toolkit.h"
#else
#include "toolkit.h"
#endif

#include "nvcc.h"
#ifndef __CUDA_TIDY_WITHOUT_REMOVED
#include "removed.h"
#endif

// What a missing third-party header would most often have brought.
#ifdef __CUDA_TIDY_COMMON_NAMES
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <float.h>
#include <limits.h>
#include <limits>
#include <stdint.h>
#define __CUDA_TIDY_INTEGER(Bits)                                              \
  typedef __INT##Bits##_TYPE__ int##Bits;                                      \
  typedef __UINT##Bits##_TYPE__ uint##Bits;
__CUDA_TIDY_INTEGER(8)
__CUDA_TIDY_INTEGER(16)
__CUDA_TIDY_INTEGER(32)
__CUDA_TIDY_INTEGER(64)
#endif

#ifdef __CUDA_TIDY_PYTORCH
#include "pytorch.h"
#endif
