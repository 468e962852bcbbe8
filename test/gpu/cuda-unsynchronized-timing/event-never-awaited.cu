// An event is recorded after the launch, and nobody waits for it.
#include "../Pair.h"
#include <chrono>

using Clock = std::chrono::high_resolution_clock;

void faulty(const Buffers &B) {
  cudaEvent_t Done;
  cudaEventCreate(&Done);
  const auto Start = Clock::now();
  keepBusy<<<1, 32>>>(B.Out);
  cudaEventRecord(Done);
  const std::chrono::duration<double> Taken = Clock::now() - Start;
  reportSeconds(B, Taken.count());
  cudaEventDestroy(Done);
}

void fixed(const Buffers &B) {
  cudaEvent_t Done;
  cudaEventCreate(&Done);
  const auto Start = Clock::now();
  keepBusy<<<1, 32>>>(B.Out);
  cudaEventRecord(Done);
  cudaEventSynchronize(Done);
  const std::chrono::duration<double> Taken = Clock::now() - Start;
  reportSeconds(B, Taken.count());
  cudaEventDestroy(Done);
}
