// Each thread keeps its sixteen counters side by side.
#include "../Pair.h"

__global__ void countSideBySide(const float *In, float *Out, int Rounds) {
  __shared__ volatile float Count[128][16];
  for (int Round = 0; Round < Rounds; ++Round)
    Count[threadIdx.x][Round] = In[Round];
  Out[blockIdx.x * 128 + threadIdx.x] = Count[threadIdx.x][3];
}

__global__ void countInterleaved(const float *In, float *Out, int Rounds) {
  __shared__ volatile float Count[16][128];
  for (int Round = 0; Round < Rounds; ++Round)
    Count[Round][threadIdx.x] = In[Round];
  Out[blockIdx.x * 128 + threadIdx.x] = Count[3][threadIdx.x];
}

void faulty(const Buffers &B) {
  countSideBySide<<<32768, 128>>>(B.In, B.Out, 16);
}

void fixed(const Buffers &B) {
  countInterleaved<<<32768, 128>>>(B.In, B.Out, 16);
}
