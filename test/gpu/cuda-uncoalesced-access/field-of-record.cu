// Each lane reads one field of its own record of four.
#include "../Pair.h"

struct Particle {
  float X, Y, Z, Mass;
};

__global__ void weighRecords(const Particle *All, float *Out) {
  const int At = blockIdx.x * blockDim.x + threadIdx.x;
  const float Mass = All[At].Mass;
  Out[At] = 9.81F * Mass;
}

__global__ void weighArray(const float *Masses, float *Out) {
  const int At = blockIdx.x * blockDim.x + threadIdx.x;
  const float Mass = Masses[At];
  Out[At] = 9.81F * Mass;
}

void faulty(const Buffers &B) {
  weighRecords<<<65536, 256>>>(reinterpret_cast<const Particle *>(B.In), B.Out);
}

void fixed(const Buffers &B) { weighArray<<<65536, 256>>>(B.In, B.Out); }
