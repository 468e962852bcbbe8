#pragma once
#include "__cuda_tidy_half.h"

__CUDA_TIDY_HALF(__half, half)
typedef __half half;
typedef __half2 half2;
