// The work is free to move, and today's compiler leaves it where it is.
#include "../Pair.h"

__global__ void timeLoose(float *Out, Reading *Result) {
  float X = Out[0];
  const long long Start = clock64();
  for (int Step = 0; Step < 256; ++Step)
    X = X * X + 0.25F;
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
  Out[1] = X;
}

__global__ void timePinned(volatile float *Out, Reading *Result) {
  const long long Start = clock64();
  float X = Out[0];
  for (int Step = 0; Step < 256; ++Step)
    X = X * X + 0.25F;
  Out[1] = X;
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
}

void faulty(const Buffers &B) { timeLoose<<<1, 1>>>(B.Out, B.Result); }

void fixed(const Buffers &B) { timePinned<<<1, 1>>>(B.Out, B.Result); }
