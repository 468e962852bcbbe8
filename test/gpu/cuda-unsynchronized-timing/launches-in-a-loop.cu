// A loop of launches only fills the queue; the twin waits by copying a result.
#include "../Pair.h"
#include <sys/time.h>

inline double between(timeval Start, timeval Stop) {
  return Stop.tv_sec - Start.tv_sec + (Stop.tv_usec - Start.tv_usec) * 1e-6;
}

void faulty(const Buffers &B) {
  timeval Start, Stop;
  gettimeofday(&Start, nullptr);
  for (int Run = 0; Run < 3; ++Run)
    keepBusy<<<1, 32>>>(B.Out);
  gettimeofday(&Stop, nullptr);
  reportSeconds(B, between(Start, Stop));
}

void fixed(const Buffers &B) {
  timeval Start, Stop;
  float First;
  gettimeofday(&Start, nullptr);
  for (int Run = 0; Run < 3; ++Run)
    keepBusy<<<1, 32>>>(B.Out);
  cudaMemcpy(&First, B.Out, sizeof First, cudaMemcpyDeviceToHost);
  gettimeofday(&Stop, nullptr);
  reportSeconds(B, between(Start, Stop));
}
