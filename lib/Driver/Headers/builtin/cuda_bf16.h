#pragma once
#include "cuda_fp16.h"

__CUDA_TIDY_HALF(__nv_bfloat16, bfloat16)
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
