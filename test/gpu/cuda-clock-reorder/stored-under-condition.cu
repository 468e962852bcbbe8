// The result is needed only in a later branch, and the work sinks into it.
#include "../Pair.h"

__global__ void timeSunk(float *Out, bool Keep, Reading *Result) {
  float X = Out[0];
  const long long Start = clock64();
#pragma unroll
  for (int Step = 0; Step < 256; ++Step)
    X = X * 0.99F + 0.25F;
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
  if (Keep)
    Out[1] = X;
}

__global__ void timePinned(volatile float *Out, bool Keep, Reading *Result) {
  const long long Start = clock64();
  float X = Out[0];
#pragma unroll
  for (int Step = 0; Step < 256; ++Step)
    X = X * 0.99F + 0.25F;
  Out[2] = X;
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
  if (Keep)
    Out[1] = X;
}

void faulty(const Buffers &B) { timeSunk<<<1, 1>>>(B.Out, true, B.Result); }

void fixed(const Buffers &B) { timePinned<<<1, 1>>>(B.Out, true, B.Result); }
