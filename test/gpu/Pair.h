// What a pair is given. A pair is one file, CHECK/NAME.cu, that defines the
// host functions faulty and fixed; see docs/gpu-suite.md.

#ifndef CUDA_TIDY_TEST_GPU_PAIR_H
#define CUDA_TIDY_TEST_GPU_PAIR_H

#include <time.h>

/// What a pair measures itself, through the helpers below.
struct Reading {
  unsigned Line;
  long long Cycles;
  unsigned Waiting, Raised, FlagWasRaised;
  double Seconds, SecondsAfter;
};

constexpr int Elements = 1 << 26;
constexpr int FlagCount = 1024;

/// Device memory, but for HostResult.
struct Buffers {
  /// Elements numbers in (0, 1].
  const float *In;
  /// Elements numbers from 0 to 255.
  const int *Keys;
  /// Elements zeros. The two sides' outputs are compared.
  float *Out;
  /// FlagCount zeros.
  int *Flags;
  Reading *Result;
  Reading *HostResult;
};

/// Bounds a wait: test inTime on the loop's own line, and report afterwards.
class Deadline {
public:
  static constexpr long long Limit = 4000000;

  __device__ explicit Deadline(volatile Reading *Result) : Result(Result) {
    Result->Waiting = 1;
    Start = clock64();
  }
  __device__ bool inTime(unsigned LoopLine = __builtin_LINE()) {
    Line = LoopLine;
    return clock64() - Start < Limit;
  }
  __device__ void report() const {
    Result->Cycles = clock64() - Start;
    Result->FlagWasRaised = Result->Raised;
    Result->Line = Line;
  }

private:
  volatile Reading *Result;
  long long Start;
  unsigned Line = 0;
};

/// Sets Flag to 1, 100,000 cycles after another warp made its Deadline.
template <class T>
__device__ void raiseLater(T *Flag, volatile Reading *Result) {
  const long long Start = clock64();
  while (!Result->Waiting && clock64() - Start < Deadline::Limit) {
  }
  const long long Seen = clock64();
  while (clock64() - Seen < 100000) {
  }
  Result->Raised = 1;
  __threadfence();
  *static_cast<volatile T *>(Flag) = 1;
}

/// Call it on the line after the second clock read.
__device__ inline void reportCycles(Reading *Result, long long Cycles,
                                    unsigned Line = __builtin_LINE()) {
  Result->Cycles = Cycles;
  Result->Line = Line - 1;
}

/// Call it on the line after the second clock read. It measures how much
/// longer the device then works.
inline void reportSeconds(const Buffers &Given, double Seconds,
                          unsigned Line = __builtin_LINE()) {
  timespec Before, After;
  clock_gettime(CLOCK_MONOTONIC, &Before);
  cudaDeviceSynchronize();
  clock_gettime(CLOCK_MONOTONIC, &After);
  Given.HostResult->Line = Line - 1;
  Given.HostResult->Seconds = Seconds;
  Given.HostResult->SecondsAfter =
      After.tv_sec - Before.tv_sec + (After.tv_nsec - Before.tv_nsec) * 1e-9;
}

/// Two kinds of work, of about 1,000 cycles each.
__device__ inline float settle(float X) {
#pragma unroll
  for (int Step = 0; Step < 256; ++Step)
    X = X * X + 0.125F;
  return X;
}
__device__ inline float decay(float X) {
#pragma unroll
  for (int Step = 0; Step < 256; ++Step)
    X = 0.75F - X * X;
  return X;
}

/// Works for several milliseconds.
static __global__ void keepBusy(float *Out) {
  float X = Out[threadIdx.x];
  for (int Step = 0; Step < 2000000; ++Step)
    X = X * X + 0.25F;
  Out[threadIdx.x] = X;
}

#endif
