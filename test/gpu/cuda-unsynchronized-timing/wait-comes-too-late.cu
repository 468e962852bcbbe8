// The host does wait for the device, but only after the second read.
#include "../Pair.h"
#include <chrono>

using Clock = std::chrono::steady_clock;

void faulty(const Buffers &B) {
  const auto Start = Clock::now();
  keepBusy<<<1, 32>>>(B.Out);
  const auto Stop = Clock::now();
  reportSeconds(B, std::chrono::duration<double>(Stop - Start).count());
  cudaDeviceSynchronize();
}

void fixed(const Buffers &B) {
  const auto Start = Clock::now();
  keepBusy<<<1, 32>>>(B.Out);
  cudaStreamSynchronize(nullptr);
  const auto Stop = Clock::now();
  reportSeconds(B, std::chrono::duration<double>(Stop - Start).count());
}
