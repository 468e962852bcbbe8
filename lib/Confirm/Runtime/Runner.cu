// The one program that holds every pair: runner FOLDER SIDE...
// It runs each numbered side and writes FOLDER/SIDE; see Record.h.
// CUDA_TIDY_CODE is "native", or the instrumented fat binary to run instead.

#include "Probes.cuh"
// Written by the harness: includes Pair.h and the pairs, and defines Sides.
#include "Pairs.inc"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

using namespace cudatidy::confirm;

[[noreturn]] static void fail(const char *What, const char *Why) {
  fprintf(stderr, "%s: %s\n", What, Why);
  exit(2);
}

#define CHECKED(Call)                                                          \
  if (const cudaError_t Status = (Call))                                       \
  fail(#Call, cudaGetErrorString(Status))

static const char *instrumentedCode() {
  const char *Code = getenv("CUDA_TIDY_CODE");
  if (!Code)
    fail("CUDA_TIDY_CODE is not set",
         "some of these kernels hang unless cuda-tidy-confirm runs them");
  return strcmp(Code, "native") ? Code : nullptr;
}

/// As in the toolkit's fatbinary_section.h, which only nvcc's stub may include.
struct FatBinaryWrapper {
  int Magic, Version;
  const unsigned long long *Data;
  void *Linked;
};

// The linker sends nvcc's registration of the device code here. The same host
// code then launches either the kernels as compiled or their instrumented form.
extern "C" void **__real___cudaRegisterFatBinary(void *);
extern "C" void **__wrap___cudaRegisterFatBinary(void *Compiled) {
  const char *Name = instrumentedCode();
  if (!Name)
    return __real___cudaRegisterFatBinary(Compiled);
  FILE *In = fopen(Name, "rb");
  if (!In || fseek(In, 0, SEEK_END))
    fail(Name, "cannot read it");
  const size_t Size = ftell(In);
  rewind(In);
  auto *Bytes = new unsigned long long[Size / 8 + 1];
  if (fread(Bytes, 1, Size, In) != Size)
    fail(Name, "cannot read it");
  fclose(In);
  auto *Swapped =
      new FatBinaryWrapper(*static_cast<FatBinaryWrapper *>(Compiled));
  Swapped->Data = Bytes;
  return __real___cudaRegisterFatBinary(Swapped);
}

__device__ static unsigned long long scramble(unsigned long long Bits) {
  Bits = (Bits + 1) * 0x9e3779b97f4a7c15ULL;
  Bits = (Bits ^ Bits >> 31) * 0xbf58476d1ce4e5b9ULL;
  return Bits ^ Bits >> 29;
}

__global__ void fillInputs(float *In, int *Keys) {
  const unsigned Index = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long Bits = scramble(Index);
  In[Index] = (Bits % 1024 + 1) / 1024.0F;
  Keys[Index] = Bits >> 56;
}

/// Otherwise a read of an unwritten slot can find the twin's right answer.
__global__ void scrubSharedMemory() {
  constexpr unsigned Words = 8192;
  __shared__ volatile unsigned Junk[Words];
  for (unsigned At = threadIdx.x; At < Words; At += blockDim.x)
    Junk[At] = ~0U;
  __nanosleep(Junk[threadIdx.x] % 2000);
}

__global__ void hashOutput(const float *Out, unsigned long long *Hash) {
  unsigned long long Sum = 0;
  for (size_t At = blockIdx.x * blockDim.x + threadIdx.x; At < Elements;
       At += gridDim.x * blockDim.x)
    Sum += scramble(At << 32 | __float_as_uint(Out[At]));
  atomicAdd(Hash, Sum);
}

template <class T> static T *allocate(size_t Count) {
  T *Memory = nullptr;
  CHECKED(cudaMalloc(&Memory, Count * sizeof(T)));
  return Memory;
}

template <class T> static T fetch(const T *From) {
  T Value;
  CHECKED(cudaMemcpy(&Value, From, sizeof Value, cudaMemcpyDeviceToHost));
  return Value;
}

static int byValue(const void *A, const void *B) {
  const float Left = *static_cast<const float *>(A),
              Right = *static_cast<const float *>(B);
  return (Left > Right) - (Left < Right);
}

class Bench {
public:
  Bench() {
    float *In = allocate<float>(Elements);
    int *Keys = allocate<int>(Elements);
    Given = {In,
             Keys,
             allocate<float>(Elements),
             allocate<int>(FlagCount),
             allocate<Reading>(1),
             &OnHost};
    CHECKED(cudaMemcpyToSymbol(EventLog, &Log, sizeof Log));
    CHECKED(
        cudaGetSymbolAddress(reinterpret_cast<void **>(&Count), EventCount));
    CHECKED(cudaEventCreate(&Start));
    CHECKED(cudaEventCreate(&Stop));
    fillInputs<<<Elements / 256, 256>>>(In, Keys);
    CHECKED(cudaGetLastError());
    bool Instrumented = false;
    CHECKED(cudaMemcpyFromSymbol(&Instrumented, SawInstrumentedKernel,
                                 sizeof Instrumented));
    if (instrumentedCode() && !Instrumented)
      fail("refusing to run", "the instrumented code was not loaded");
  }

  void run(void (*Side)(const Buffers &), const char *File) {
    constexpr int TimedRuns = 11;
    const int Runs = instrumentedCode() ? 1 : TimedRuns;
    float Times[TimedRuns];
    for (int Run = 0; Run < Runs; ++Run)
      Times[Run] = runOnce(Side);
    qsort(Times, Runs, sizeof *Times, byValue);

    CHECKED(cudaMemset(Hash, 0, sizeof *Hash));
    hashOutput<<<256, 256>>>(Given.Out, Hash);
    const Reading Read = OnHost.Line ? OnHost : fetch(Given.Result);
    save({fetch(Count), fetch(Hash), Times[Runs / 2], Read.Line,
          Read.FlagWasRaised, Read.Cycles, Deadline::Limit, Read.Seconds,
          Read.SecondsAfter},
         File);
  }

private:
  float runOnce(void (*Side)(const Buffers &)) {
    OnHost = {};
    CHECKED(cudaMemset(Given.Out, 0, Elements * sizeof(float)));
    CHECKED(cudaMemset(Given.Flags, 0, FlagCount * sizeof(int)));
    CHECKED(cudaMemset(Given.Result, 0, sizeof(Reading)));
    CHECKED(cudaMemset(Count, 0, sizeof *Count));
    scrubSharedMemory<<<4096, 128>>>();
    CHECKED(cudaDeviceSynchronize());
    CHECKED(cudaEventRecord(Start));
    Side(Given);
    CHECKED(cudaGetLastError());
    CHECKED(cudaEventRecord(Stop));
    CHECKED(cudaDeviceSynchronize());
    float Milliseconds = 0;
    CHECKED(cudaEventElapsedTime(&Milliseconds, Start, Stop));
    return Milliseconds;
  }

  void save(const Summary &Head, const char *File) {
    const size_t Kept = Head.Events > MostEvents ? 0 : Head.Events;
    CHECKED(
        cudaMemcpy(Copy, Log, Kept * sizeof(Event), cudaMemcpyDeviceToHost));
    FILE *Out = fopen(File, "wb");
    if (!Out || fwrite(&Head, sizeof Head, 1, Out) != 1 ||
        fwrite(Copy, sizeof(Event), Kept, Out) != Kept || fclose(Out))
      fail(File, "cannot write it");
  }

  Buffers Given;
  Reading OnHost;
  Event *Log = allocate<Event>(MostEvents);
  Event *Copy = new Event[MostEvents];
  unsigned long long *Hash = allocate<unsigned long long>(1);
  unsigned *Count = nullptr;
  cudaEvent_t Start, Stop;
};

int main(int Argc, char **Argv) {
  constexpr unsigned SecondsForOneSide = 10;
  if (Argc < 2 || chdir(Argv[1]))
    fail("usage", "runner FOLDER SIDE...");
  alarm(6 * SecondsForOneSide);
  Bench Shared;
  puts("ready");
  fflush(stdout);
  for (int Word = 2; Word < Argc; ++Word) {
    const size_t Side = strtoul(Argv[Word], nullptr, 10);
    if (Side >= sizeof Sides / sizeof *Sides)
      fail(Argv[Word], "there is no such side");
    alarm(SecondsForOneSide);
    Shared.run(Sides[Side], Argv[Word]);
  }
}
