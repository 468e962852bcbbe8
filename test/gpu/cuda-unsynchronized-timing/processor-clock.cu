// clock() is read as soon as the launch returns.
#include "../Pair.h"

void faulty(const Buffers &B) {
  const clock_t Start = clock();
  keepBusy<<<1, 32>>>(B.Out);
  const clock_t Stop = clock();
  reportSeconds(B, double(Stop - Start) / CLOCKS_PER_SEC);
}

void fixed(const Buffers &B) {
  const clock_t Start = clock();
  keepBusy<<<1, 32>>>(B.Out);
  cudaDeviceSynchronize();
  const clock_t Stop = clock();
  reportSeconds(B, double(Stop - Start) / CLOCKS_PER_SEC);
}
