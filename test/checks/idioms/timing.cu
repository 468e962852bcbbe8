// check: cuda-unsynchronized-timing
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <sys/time.h>
__global__ void work() {}
void elsewhere();
double seconds() {
  timeval now;
  gettimeofday(&now, nullptr);
  return now.tv_sec + now.tv_usec * 1e-6;
}
void start_work() { work<<<1, 1>>>(); }
void finish() { cudaDeviceSynchronize(); }
#define CHECK(call) do { if ((call) != cudaSuccess) { cudaDeviceReset(); exit(1); } } while (0)

void with_chrono() {
  const auto start = std::chrono::steady_clock::now();
  for (int k = 0; k < 10; ++k)
    work<<<1, 1>>>();
  CHECK(cudaGetLastError());
  const auto stop = std::chrono::steady_clock::now(); // expect: cuda-unsynchronized-timing
  cudaDeviceSynchronize();
  printf("%f", std::chrono::duration<double>(stop - start).count());
}
double with_helpers() {
  const double start = seconds();
  start_work();
  printf("started");
  return seconds() - start; // expect: cuda-unsynchronized-timing
}
double waits(float *to, const float *from) {
  const double a = seconds();
  work<<<1, 1>>>();
  finish();
  const double b = seconds();
  work<<<1, 1>>>();
  cudaMemcpy(to, from, 4, cudaMemcpyDeviceToHost);
  const double c = seconds();
  work<<<1, 1>>>();
  elsewhere();
  return seconds() - a + b - c;
}
double warm_up() {
  work<<<1, 1>>>();
  const double start = seconds();
  work<<<1, 1>>>();
  CHECK(cudaStreamSynchronize(0));
  return seconds() - start;
}
double launch_cost_on_purpose() {
  const double start = seconds();
  work<<<1, 1>>>();
  const double launched = seconds();
  cudaDeviceSynchronize();
  return (seconds() - start) / (launched - start);
}
double inner_interval_of_its_own() {
  const auto start = std::chrono::steady_clock::now();
  work<<<1, 1>>>();
  const auto inner = std::chrono::steady_clock::now();
  work<<<1, 1>>>();
  cudaDeviceSynchronize();
  const auto part = std::chrono::steady_clock::now() - inner;
  return part / (std::chrono::steady_clock::now() - start);
}
double lap_ends_one_interval_and_starts_the_next() {
  const double start = seconds();
  work<<<1, 1>>>();
  const double lap = seconds(); // expect: cuda-unsynchronized-timing
  elsewhere();
  return (seconds() - lap) / (lap - start);
}
