// A loop over items tries the same one again until another block has marked it.
#include "../Pair.h"

__global__ void takeItems(int *Ready, float *Out, Reading *Result, int Items) {
  if (blockIdx.x == 1)
    return raiseLater(Ready, Result);
  Deadline Wait(Result);
  int Next = 0;
  while (Next < Items && Wait.inTime())
    if (Ready[Next])
      Out[Next++] = 1;
  Wait.report();
}

__global__ void takeItemsAfresh(int *Ready, float *Out, Reading *Result, int Items) {
  if (blockIdx.x == 1)
    return raiseLater(Ready, Result);
  Deadline Wait(Result);
  int Next = 0;
  while (Next < Items && Wait.inTime())
    if (static_cast<volatile int *>(Ready)[Next])
      Out[Next++] = 1;
  Wait.report();
}

void faulty(const Buffers &B) { takeItems<<<2, 1>>>(B.Flags, B.Out, B.Result, 1); }

void fixed(const Buffers &B) { takeItemsAfresh<<<2, 1>>>(B.Flags, B.Out, B.Result, 1); }
