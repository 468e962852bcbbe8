// Lanes read one coordinate from triples of doubles.
#include "../Pair.h"

__global__ void fromTriples(const double *In, double *Out) {
  const size_t At = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const double Height = In[3 * At + 2];
  Out[At] = Height;
}

__global__ void fromPlanes(const double *In, double *Out) {
  const size_t At = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  const double Height = In[2 * size_t(gridDim.x) * blockDim.x + At];
  Out[At] = Height;
}

void faulty(const Buffers &B) {
  fromTriples<<<32768, 256>>>((const double *)B.In, (double *)B.Out);
}

void fixed(const Buffers &B) {
  fromPlanes<<<32768, 256>>>((const double *)B.In, (double *)B.Out);
}
