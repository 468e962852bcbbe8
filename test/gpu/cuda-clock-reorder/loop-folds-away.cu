// The timed loop only counts, so the compiler replaces it with its result.
#include "../Pair.h"

__global__ void timeCounting(int *Cell, Reading *Result) {
  const clock_t Start = clock();
  int State = 0;
  for (int Step = 0; Step < 1024; ++Step)
    State += 3;
  const clock_t Stop = clock();
  reportCycles(Result, unsigned(Stop - Start));
  *Cell = State;
}

__global__ void timeChain(volatile int *Cell, Reading *Result) {
  const clock_t Start = clock();
  unsigned State = *Cell;
  for (int Step = 0; Step < 1024; ++Step)
    State = State * State + 3;
  *Cell = State;
  const clock_t Stop = clock();
  reportCycles(Result, unsigned(Stop - Start));
}

void faulty(const Buffers &B) { timeCounting<<<1, 1>>>(B.Flags, B.Result); }

void fixed(const Buffers &B) { timeChain<<<1, 1>>>(B.Flags, B.Result); }
