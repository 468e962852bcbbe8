// A full-mask ballot asks who took a data-dependent branch, from inside it.
#include "../Pair.h"

__global__ void rankInside(const int *Keys, float *Out) {
  int Rank = -1;
  if (Keys[threadIdx.x] < 128) {
    const unsigned Takers = __ballot_sync(~0U, true);
    Rank = __popc(Takers << (31 - threadIdx.x % 32));
  }
  __syncthreads();
  Out[threadIdx.x] = Rank;
}

__global__ void rankBefore(const int *Keys, float *Out) {
  const bool Takes = Keys[threadIdx.x] < 128;
  const unsigned Takers = __ballot_sync(~0U, Takes);
  const int Rank = Takes ? __popc(Takers << (31 - threadIdx.x % 32)) : -1;
  __syncthreads();
  Out[threadIdx.x] = Rank;
}

void faulty(const Buffers &B) { rankInside<<<1, 64>>>(B.Keys, B.Out); }

void fixed(const Buffers &B) { rankBefore<<<1, 64>>>(B.Keys, B.Out); }
