// cudaGetLastError looks like a wait, and returns at once.
#include "../Pair.h"

inline double between(timespec Start, timespec Stop) {
  return Stop.tv_sec - Start.tv_sec + (Stop.tv_nsec - Start.tv_nsec) * 1e-9;
}

void faulty(const Buffers &B) {
  timespec Start, Stop;
  clock_gettime(CLOCK_MONOTONIC, &Start);
  keepBusy<<<1, 32>>>(B.Out);
  if (cudaGetLastError() != cudaSuccess)
    return;
  clock_gettime(CLOCK_MONOTONIC, &Stop);
  reportSeconds(B, between(Start, Stop));
}

void fixed(const Buffers &B) {
  timespec Start, Stop;
  clock_gettime(CLOCK_MONOTONIC, &Start);
  keepBusy<<<1, 32>>>(B.Out);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return;
  clock_gettime(CLOCK_MONOTONIC, &Stop);
  reportSeconds(B, between(Start, Stop));
}
