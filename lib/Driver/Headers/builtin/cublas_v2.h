// Kernels never call cuBLAS, but they use what its header includes.
#pragma once
#include "cuComplex.h"
#include "cuda_bf16.h"

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
typedef struct cublasContext *cublasHandle_t;
