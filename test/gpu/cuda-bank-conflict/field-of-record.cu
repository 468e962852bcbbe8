// Lanes read the same field of records that are eight words long.
#include "../Pair.h"

struct Body {
  float Position[3], Velocity[3], Charge, Mass;
};

__global__ void massesInRecords(const float *In, float *Out) {
  __shared__ Body Bodies[256];
  const int At = blockIdx.x * 256 + threadIdx.x;
  Bodies[threadIdx.x].Mass = In[At];
  __syncthreads();
  Out[At] = Bodies[255 - threadIdx.x].Mass;
}

__global__ void massesInArray(const float *In, float *Out) {
  __shared__ float Masses[256];
  const int At = blockIdx.x * 256 + threadIdx.x;
  Masses[threadIdx.x] = In[At];
  __syncthreads();
  Out[At] = Masses[255 - threadIdx.x];
}

void faulty(const Buffers &B) { massesInRecords<<<65536, 256>>>(B.In, B.Out); }

void fixed(const Buffers &B) { massesInArray<<<65536, 256>>>(B.In, B.Out); }
