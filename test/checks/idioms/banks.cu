// check: cuda-bank-conflict
__global__ void strides(float *out) {
  __shared__ float words[1024], square[32][32];
  __shared__ double wide[512];
  __shared__ float4 vectors[256];
  __shared__ char bytes[4096];
  const int t = threadIdx.x;
  out[t] = words[2 * t] + words[3 * t] + words[0] + words[t / 4] + wide[t] + bytes[t];
  out[t] = words[4 * t]; // expect: cuda-bank-conflict
  out[t] = wide[4 * t]; // expect: cuda-bank-conflict
  out[t] = bytes[128 * t]; // expect: cuda-bank-conflict
  const float4 whole = vectors[t];
  out[t] = whole.x + whole.y;
  for (int k = 0; k < 32; ++k) {
    out[t] += square[t][k]; // expect: cuda-bank-conflict
    out[t] += square[t][k ^ t] + square[t][(k + t) % 32];
  }
}
__global__ void members_of_a_vector(float *out) {
  __shared__ float4 vectors[32];
  out[threadIdx.x] = vectors[threadIdx.x].x + vectors[threadIdx.x].y + vectors[threadIdx.x].z + vectors[threadIdx.x].w;
}
__global__ void interleaved(float *out, int pitch) {
  extern __shared__ float cell[];
  for (int s = 1; s < blockDim.x; s *= 2) {
    const int at = 2 * s * threadIdx.x;
    if (at < blockDim.x)
      cell[at] += cell[at + s]; // expect: cuda-bank-conflict
    __syncthreads();
  }
  out[threadIdx.x] = cell[threadIdx.x * pitch];
}
void launch(float *out, int pitch) {
  strides<<<1, 32>>>(out);
  interleaved<<<1, 256>>>(out, pitch);
}

// Unrolled, the four rounds are one 16-byte store.
__global__ void __launch_bounds__(128) joinedRounds(const float *in, int n) {
  __shared__ float run[2048];
  for (int i = 0; i < 4; ++i)
    run[threadIdx.x * 4 + i] = in[i];
  for (int i = 0; i < n; ++i)
    run[threadIdx.x * 4 + i] = in[i]; // expect: cuda-bank-conflict
  for (int i = 0; i < 4; ++i)
    run[threadIdx.x * 16 + i] = in[i]; // expect: cuda-bank-conflict
}
__global__ void forwarded_load(float *data) {
  __shared__ float cells[1024];
  cells[threadIdx.x * 32] = data[threadIdx.x]; // expect: cuda-bank-conflict
  data[threadIdx.x] = 2 * cells[threadIdx.x * 32];
}
