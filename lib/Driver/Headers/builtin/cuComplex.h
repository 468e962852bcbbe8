#pragma once

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;
__host__ __device__ cuComplex make_cuComplex(float, float),
    make_cuFloatComplex(float, float), cuConjf(cuComplex),
    cuCaddf(cuComplex, cuComplex), cuCsubf(cuComplex, cuComplex),
    cuCmulf(cuComplex, cuComplex), cuCdivf(cuComplex, cuComplex);
__host__ __device__ float cuCrealf(cuComplex), cuCimagf(cuComplex),
    cuCabsf(cuComplex);
__host__ __device__ double2 make_cuDoubleComplex(double, double),
    cuConj(double2), cuCadd(double2, double2), cuCsub(double2, double2),
    cuCmul(double2, double2), cuCdiv(double2, double2);
__host__ __device__ double cuCreal(double2), cuCimag(double2), cuCabs(double2);
