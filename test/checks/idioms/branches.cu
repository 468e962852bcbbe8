// check: cuda-warp-unaligned-branch
__device__ float one(float x) { return expf(x) * sinf(x); }
__device__ float two(float x) { return logf(x) * cosf(x); }

__global__ void shapes(float *data, int n) {
  const int t = threadIdx.x, id = blockIdx.x * blockDim.x + t;
  float x = data[id];
  x = t & 1 ? one(x) : two(x); // expect: cuda-warp-unaligned-branch
  if (id % 3 == 0) // expect: cuda-warp-unaligned-branch
    x = one(x);
  else
    x = two(x);
  if (t >= 32 && t < 80) // expect: cuda-warp-unaligned-branch
    x = one(x);
  else
    x = two(x);
  switch (t % 4) { // expect: cuda-warp-unaligned-branch
  case 0:
    x = one(x);
    break;
  default:
    x = two(x);
  }
  const bool low = t % 32 < 16;
  if (low) // expect: cuda-warp-unaligned-branch
    x = one(x);
  else
    x = two(x);
  for (int i = id; i < n; i += gridDim.x * blockDim.x)
    if (i % 2) // expect: cuda-warp-unaligned-branch
      x = one(x);
    else
      x = two(x);
  if (t < 10) { // expect: cuda-warp-unaligned-branch
    data[id] = one(x);
    return;
  }
  data[id] = two(x);
}
__global__ void quiet(float *data, int n) {
  const int t = threadIdx.x, id = blockIdx.x * blockDim.x + t;
  float x = data[id];
  x = t == 0 ? one(x) : two(x);
  x = t % 32 != 31 ? one(x) : two(x);
  x = x > 0 ? one(x) : two(x);
  x = t < n ? one(x) : two(x);
  x = (t >> 5) & 1 ? one(x) : two(x);
  x = t < blockDim.x / 2 ? one(x) : two(x);
  x = blockIdx.x % 2 ? one(x) : two(x);
  x = t < 10 ? one(x) : 0;
  if (t < 10)
    x = one(x);
  data[id] = x;
}
__global__ void by_row(float *data) { data[threadIdx.x] = threadIdx.y % 2 ? one(*data) : two(*data); }
__global__ void by_half_row(float *data) {
  data[threadIdx.x] = threadIdx.y % 2 ? one(*data) : two(*data); // expect: cuda-warp-unaligned-branch
}
__global__ void by_argument(float *data, int split) {
  data[threadIdx.x] = threadIdx.x < split ? one(*data) : two(*data); // expect: cuda-warp-unaligned-branch
}
void launch(float *data) {
  by_row<<<1, dim3(32, 4)>>>(data);
  by_half_row<<<1, dim3(16, 4)>>>(data);
  by_argument<<<1, 64>>>(data, 20);
}

// Only the last load differs.
__global__ void mostlyTheSame(const float *in, float *out) {
  const int t = threadIdx.x;
  float sum;
  if (t < 10)
    sum = (in[t] - in[t + 64]) * (in[t + 128] - in[t + 192]) * in[t + 256] - in[0];
  else
    sum = (in[t] - in[t + 64]) * (in[t + 128] - in[t + 192]) * in[t + 256] - in[1];
  out[t] = sum;
}
template <int Count> __device__ void pick_or_clear(float *own, const float *from) {
  if (threadIdx.x < 8) {
    for (int i = 0; i < Count; ++i)
      own[i] = from[i * 8 + threadIdx.x];
  } else {
    for (int i = 0; i < Count; ++i)
      own[i] = 0;
  }
}
__global__ void short_unrolled_arms(float *data) {
  float own[2];
  pick_or_clear<2>(own, data);
  data[threadIdx.x] = own[0] + own[1];
}
__global__ void edges_differ_by_one_load(const float *inner, const float *edge, float *out) {
  const int t = threadIdx.x;
  const float c = inner[t];
  float a, b, d, e;
  if (t < 5) {
    a = edge[t] - c, b = inner[t + 64] - c, d = inner[t + 128] - c, e = inner[t + 192] - c;
  } else if (t > 250) {
    a = inner[t + 32] - c, b = edge[t + 64] - c, d = inner[t + 128] - c, e = inner[t + 192] - c;
  } else {
    a = inner[t + 32] - c, b = inner[t + 64] - c, d = inner[t + 128] - c, e = inner[t + 192] - c;
  }
  out[t] = a * b + d * e;
}
