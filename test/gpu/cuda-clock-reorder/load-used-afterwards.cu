// The interval holds a load's issue, and the wait for it comes afterwards.
#include "../Pair.h"

__global__ void timeIssue(const float *In, float *Out, Reading *Result) {
  const long long Start = clock64();
  const float Value = In[4096];
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
  Out[0] = Value;
}

__global__ void timeArrival(const volatile float *In, volatile float *Out,
                            Reading *Result) {
  const long long Start = clock64();
  Out[0] = In[4096];
  const long long Stop = clock64();
  reportCycles(Result, Stop - Start);
}

void faulty(const Buffers &B) { timeIssue<<<1, 1>>>(B.In, B.Out, B.Result); }

void fixed(const Buffers &B) { timeArrival<<<1, 1>>>(B.In, B.Out, B.Result); }
