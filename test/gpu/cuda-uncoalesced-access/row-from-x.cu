// The fastest thread coordinate selects the row, whose length is an argument.
#include "../Pair.h"

__global__ void scaleByColumns(const float *In, float *Out, int Width) {
  const int Row = blockIdx.x * blockDim.x + threadIdx.x;
  const int Column = blockIdx.y * blockDim.y + threadIdx.y;
  const float Value = In[Row * Width + Column];
  Out[Row * Width + Column] = 2.0F * Value;
}

__global__ void scaleByRows(const float *In, float *Out, int Width) {
  const int Column = blockIdx.x * blockDim.x + threadIdx.x;
  const int Row = blockIdx.y * blockDim.y + threadIdx.y;
  const float Value = In[Row * Width + Column];
  Out[Row * Width + Column] = 2.0F * Value;
}

void faulty(const Buffers &B) {
  scaleByColumns<<<dim3(128, 512), dim3(32, 8)>>>(B.In, B.Out, 4096);
}

void fixed(const Buffers &B) {
  scaleByRows<<<dim3(128, 512), dim3(32, 8)>>>(B.In, B.Out, 4096);
}
