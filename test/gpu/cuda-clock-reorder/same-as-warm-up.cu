// The timed work repeats the warm-up, whose result the compiler uses again.
#include "../Pair.h"

__device__ float iterate(float X) {
#pragma unroll
  for (int Step = 0; Step < 256; ++Step)
    X = X * X + 0.25F;
  return X;
}

__global__ void timeRepeat(float *Out, Reading *Result) {
  const float Seed = Out[0];
  Out[1] = iterate(Seed);
  const long long Start = clock64();
  const float Timed = iterate(Seed);
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
  Out[2] = Timed;
}

__global__ void timePinned(volatile float *Out, Reading *Result) {
  Out[1] = iterate(Out[0]);
  const long long Start = clock64();
  Out[2] = iterate(Out[0]);
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
}

void faulty(const Buffers &B) { timeRepeat<<<1, 1>>>(B.Out, B.Result); }

void fixed(const Buffers &B) { timePinned<<<1, 1>>>(B.Out, B.Result); }
