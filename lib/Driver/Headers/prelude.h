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
