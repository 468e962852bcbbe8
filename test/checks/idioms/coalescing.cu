// check: cuda-uncoalesced-access
struct Wide { float a, b, c, d; };
struct Huge { float v[16]; };
struct __align__(16) Packed { float a, b, c, d; };
struct Matrix {
  float *data;
  int width;
  __device__ float &at(int row, int column) const { return data[row * width + column]; }
};

__global__ void records(Wide *wide, Huge *huge, Packed *packed, float4 *vectors, float3 *points, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = wide[i].a; // expect: cuda-uncoalesced-access
  const Huge copy = huge[i]; // expect: cuda-uncoalesced-access
  out[i] += copy.v[0] + copy.v[15];
  packed[i].a = 1, packed[i].b = 2, packed[i].c = 3, packed[i].d = 4;
  out[i] += vectors[i].x + vectors[i].y + vectors[i].z;
  points[i] = make_float3(1, 2, 3);
}
__global__ void runs(const float *in, float *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 4; ++k)
    sum += in[4 * i + k];
  for (int k = 0; k < 4; ++k)
    out[4 * i + k] = sum; // expect: cuda-uncoalesced-access
  const float *own = in + 64 * i;
  for (int k = 0; k < 64; ++k)
    out[i] += *own++; // expect: cuda-uncoalesced-access
}
__global__ void unproven(const int *index, const float *in, float *out, int step, int other) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i * step] + in[index[i]] + in[i * step + blockIdx.y * other];
}
__global__ void rows(const int *start, const float *value, float *out) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  for (int j = start[row]; j < start[row + 1]; ++j)
    out[row] += value[j]; // expect: cuda-uncoalesced-access
  for (int j = start[row / 32] + row % 32; j < start[row / 32 + 1]; j += 32)
    out[row] += value[j];
}
__global__ void flat_transpose(const float *in, float *out, int width, int height) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = i / width, column = i % width;
  const float v = in[row * width + column];
  out[column * height + row] = v; // expect: cuda-uncoalesced-access
}
__global__ void accessor(Matrix m, float *out) {
  out[threadIdx.x] = m.at(blockIdx.x, threadIdx.x);
  out[threadIdx.x] += m.at(threadIdx.x, blockIdx.x); // expect: cuda-uncoalesced-access
}
__global__ void few_lanes(float *out, int leader) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i % 32 == 0)
    out[i * 8] = 0;
  if (threadIdx.x == leader)
    out[i * 8] = 1;
  if (threadIdx.x < 4)
    out[i * 64] = 2;
  if (threadIdx.x < 8)
    out[i * 64] = 3; // expect: cuda-uncoalesced-access
}
__constant__ float table[1024];
__global__ void other_spaces(char *bytes, const float *in, float *out) {
  __shared__ float tile[1024];
  float own[128];
  tile[threadIdx.x * 4] = own[threadIdx.x * 4] = table[threadIdx.x * 4];
  bytes[threadIdx.x * 4] = 0;
  out[threadIdx.x] = __ldg(&in[threadIdx.x * 8]); // expect: cuda-uncoalesced-access
}
__global__ void narrow_stencil(const float *in, float *out, int width) {
  const int at = (blockIdx.y * blockDim.y + threadIdx.y) * width + blockIdx.x * blockDim.x + threadIdx.x;
  out[at] = in[at + 1] - in[at - 1];
}
__global__ void column_block(float *out) { out[threadIdx.x * 32 + threadIdx.y] = 0; }
__global__ void grid_stride(float *data, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += size_t(gridDim.x) * blockDim.x) {
    data[i] = data[min(i + 1, n - 1)];
    data[i * 3] = 0; // expect: cuda-uncoalesced-access
  }
}
__device__ float field[64][64];
__global__ void device_array() {
  field[threadIdx.x][blockIdx.x] = 0; // expect: cuda-uncoalesced-access
}
void launch(float *data, int n) {
  narrow_stencil<<<dim3(4, 4), dim3(8, 8)>>>(data, data, n);
  column_block<<<1, dim3(1, 32)>>>(data);
}
__global__ void stored_then_read(float *__restrict__ boxes, float *out, int *count) {
  boxes[threadIdx.x * 16] = 1; // expect: cuda-uncoalesced-access
  atomicAdd(count, 1);
  out[threadIdx.x] = boxes[threadIdx.x * 16];
}
__global__ void ragged_end(float *out, int n) {
  const int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (i + 3 >= n && i < n)
    out[i] = 0;
}
struct View {
  float *first;
  int strides[2];
};
__global__ void second_row_of_a_view(View view) {
  view.first[view.strides[0] + threadIdx.x * view.strides[1]] = 0;
}
__global__ void ragged_end_in_a_loop(float *out, size_t n) {
  const size_t first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (n - first < 4)
    for (size_t i = first; i < n; ++i)
      out[i] = 0;
}
