// check: cuda-shared-race
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void tree(float *data) {
  extern __shared__ float cell[];
  const int t = threadIdx.x;
  cell[t] = data[t];
  __syncthreads();
  for (int s = blockDim.x / 2; s > 0; s >>= 1) {
    if (t < s)
      cell[t] += cell[t + s];
    __syncthreads();
  }
  data[t] = cell[0];
}
__global__ void tree_without_barrier(float *data) {
  extern __shared__ float cell[];
  const int t = threadIdx.x;
  cell[t] = data[t];
  __syncthreads();
  for (int s = blockDim.x / 2; s > 0; s >>= 1)
    if (t < s)
      cell[t] += cell[t + s]; // expect: cuda-shared-race
}
__global__ void double_buffer(const float *in, float *out, int tiles) {
  __shared__ float buffer[2][128];
  for (int k = 0; k < tiles; ++k) {
    buffer[k & 1][threadIdx.x] = in[k * 128 + threadIdx.x];
    __syncthreads();
    out[threadIdx.x] += buffer[k & 1][127 - threadIdx.x];
  }
}
__global__ void swapped_pointers(float *data) {
  __shared__ float a[128], b[128];
  float *from = a, *to = b;
  from[threadIdx.x] = data[threadIdx.x];
  for (int gap = 1; gap < 128; gap *= 2) {
    __syncthreads();
    to[threadIdx.x] = from[threadIdx.x] + (threadIdx.x >= gap ? from[threadIdx.x - gap] : 0);
    float *old = from;
    from = to;
    to = old;
  }
}
__global__ void scan_in_place(float *data) {
  __shared__ float cell[128];
  cell[threadIdx.x] = data[threadIdx.x];
  for (int gap = 1; gap < 128; gap *= 2) {
    __syncthreads();
    if (threadIdx.x >= gap)
      cell[threadIdx.x] += cell[threadIdx.x - gap]; // expect: cuda-shared-race
  }
}
__global__ void carved(float *data, int n) {
  extern __shared__ float pool[];
  float *first = pool, *second = pool + n;
  int *third = (int *)(second + blockDim.x);
  first[threadIdx.x] = 1;
  second[threadIdx.x] = 2;
  third[threadIdx.x] = 3;
  data[threadIdx.x] = second[threadIdx.x ^ 1]; // expect: cuda-shared-race
}
__global__ void same_values(const float *in, float *out) {
  __shared__ int found;
  __shared__ float row[32];
  found = 0;
  row[threadIdx.x % 32] = in[threadIdx.x % 32];
  __syncthreads();
  if (in[threadIdx.x] > 0)
    found = 1;
  __syncthreads();
  out[threadIdx.x] = found + row[3];
}
__global__ void lost_update(const float *in) {
  __shared__ float total;
  total += in[threadIdx.x]; // expect: cuda-shared-race
}
__global__ void broadcast(const float *in, float *out, int k) {
  __shared__ float scale, cell[128];
  if (threadIdx.x == 0)
    scale = *in;
  out[threadIdx.x] = scale; // expect: cuda-shared-race
  cell[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.x] += cell[k]; // expect: cuda-shared-race
}
__device__ float block_total(float v) {
  __shared__ float part[4];
  for (int gap = 16; gap; gap /= 2)
    v += __shfl_xor_sync(~0u, v, gap);
  if (threadIdx.x % 32 == 0)
    part[threadIdx.x / 32] = v; // expect: cuda-shared-race
  __syncthreads();
  return part[0] + part[1] + part[2] + part[3];
}
__global__ void helper_twice(float *data) {
  const float mean = block_total(data[threadIdx.x]);
  data[threadIdx.x] = block_total(data[threadIdx.x] - mean);
}
__global__ void tile_barriers(float *data) {
  __shared__ float cell[128];
  const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  cell[threadIdx.x] = data[threadIdx.x];
  tile.sync();
  data[threadIdx.x] = cell[threadIdx.x ^ 1];
  data[threadIdx.x] += cell[threadIdx.x ^ 32]; // expect: cuda-shared-race
}
__global__ void correlated(float *data, bool staged) {
  __shared__ float cell[128];
  if (staged)
    cell[threadIdx.x] = data[threadIdx.x];
  if (staged)
    __syncthreads();
  if (staged)
    data[threadIdx.x] = cell[127 - threadIdx.x];
}
__global__ void unique_by_data(const int *keys, int *out) {
  __shared__ int where, used, queue[128];
  if (keys[threadIdx.x] == 7)
    where = threadIdx.x;
  if (keys[threadIdx.x] > 0)
    queue[atomicAdd(&used, 1)] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = where + queue[threadIdx.x];
}
__global__ void waited_on(float *data) {
  __shared__ volatile int flag;
  __shared__ float value;
  if (threadIdx.x == 0) {
    value = 1;
    __threadfence_block();
    flag = 1;
  } else if (threadIdx.x == 32) {
    while (!flag) {
    }
    *data = value;
  }
}
__global__ void unlaunched_tile(float *data) {
  __shared__ float tile[16][16];
  tile[threadIdx.y][threadIdx.x] = data[threadIdx.y * 16 + threadIdx.x];
  __syncthreads();
  data[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
__global__ void unlaunched_transpose(float *data) {
  __shared__ float tile[16][16];
  tile[threadIdx.y][threadIdx.x] = data[threadIdx.y * 16 + threadIdx.x];
  data[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y]; // expect: cuda-shared-race
}
__global__ void halo(float *out, int r, int width) {
  extern __shared__ float tile[];
  tile[(r + threadIdx.y) * width + r + threadIdx.x] = out[threadIdx.x];
  if (threadIdx.x < r)
    tile[(r + threadIdx.y) * width + threadIdx.x] = out[threadIdx.y];
}
void launch(float *data, int *keys, int n, bool staged) {
  double_buffer<<<1, 128>>>(data, data, n);
  swapped_pointers<<<1, 128>>>(data);
  scan_in_place<<<1, 128>>>(data);
  same_values<<<1, 128>>>(data, data);
  lost_update<<<1, 128>>>(data);
  broadcast<<<1, 128>>>(data, data, n);
  helper_twice<<<1, 128>>>(data);
  tile_barriers<<<1, 128>>>(data);
  correlated<<<1, 128>>>(data, staged);
  unique_by_data<<<1, 128>>>(keys, keys);
}
__global__ void __launch_bounds__(32) one_warp_of_rows(float *data) {
  extern __shared__ float rows[];
  rows[threadIdx.y * 4 + threadIdx.x] = data[threadIdx.x];
  rows[32 + threadIdx.x] = data[threadIdx.y];
}
__global__ void read_while_counted(const unsigned char *data, int *out) {
  __shared__ int bins[256];
  atomicAdd(&bins[data[threadIdx.x]], 1);
  out[threadIdx.x] = bins[threadIdx.x]; // expect: cuda-shared-race
}
__global__ void unlaunched_slot_per_warp(const float *data) {
  __shared__ float slot[8];
  slot[threadIdx.x / 32] = data[threadIdx.x];
}

#include <mma.h>
namespace wmma = nvcuda::wmma;

// Each warp fills eight rows, and both then load the whole tile.
__global__ void __launch_bounds__(64) matrixTile(const float *in, float *out) {
  __shared__ float tile[16][16];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  for (int i = 0; i < 4; ++i)
    tile[threadIdx.x / 4][threadIdx.x % 4 * 4 + i] = in[i];
  wmma::load_matrix_sync(sums, &tile[0][0], 16, wmma::mem_row_major); // expect: cuda-shared-race
  wmma::store_matrix_sync(out, sums, 16, wmma::mem_row_major);
}

__global__ void __launch_bounds__(64) matrixTileOfEachWarp(float *out) {
  __shared__ float tiles[2][256];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.f);
  wmma::store_matrix_sync(tiles[threadIdx.x / 32], sums, 16, wmma::mem_col_major);
  out[threadIdx.x] = tiles[threadIdx.x / 32][255 - threadIdx.x % 32];
}

__global__ void __launch_bounds__(128) clampedNeighbour(int *data, int last) {
  __shared__ int row[128], other[128];
  const int t = threadIdx.x;
  row[t] = data[t];
  data[t] = row[min(t + 1, last)];         // expect: cuda-shared-race
  other[t] = data[t];
  data[t] += other[t + 1 > last ? last : t + 1]; // expect: cuda-shared-race
}

// What a counted barrier orders is left alone, but the next block barrier starts afresh.
__global__ void __launch_bounds__(64) afterACountedBarrier(int *data) {
  __shared__ int slot[64];
  const int t = threadIdx.x;
  if (t >= 32) {
    asm volatile("bar.sync 1, 64;");
    data[t] = slot[t - 32];
  } else {
    slot[t] = data[t];
    asm volatile("bar.arrive 1, 64;");
  }
  __syncthreads();
  slot[t] = t;
  data[t] = slot[63 - t]; // expect: cuda-shared-race
}

template <int Bytes> __device__ void copyWide(void *to, const void *from) {
  if constexpr (Bytes == 16)
    *(int4 *)to = *(const int4 *)from;
  else
    *(int *)to = *(const int *)from;
}
template <int Run> __global__ void neverInstantiated(const float *in) {
  __shared__ float stage[4096];
  copyWide<4 * Run>(stage + Run * 64 + threadIdx.x, in + threadIdx.x);
}

__global__ void clampedByAll(int *data, int last) {
  __shared__ int place;
  if (threadIdx.x == 0)
    place = *data;
  __syncthreads();
  place = min(place, last);
}

__device__ void mirrorTiles(int *data, int n) {
  __shared__ int tile[64];
  for (int base = blockIdx.x * 64; base < n; base += gridDim.x * 64) {
    tile[threadIdx.x] = data[base + threadIdx.x];
    __syncthreads();
    data[base + threadIdx.x] = tile[63 - threadIdx.x];
  }
}
__global__ void oneTileEach(int *data, int n) { mirrorTiles(data, n); }
__global__ void severalTilesEach(int *data, int n) {
  __shared__ int tile[64];
  for (int base = blockIdx.x * 64; base < n; base += gridDim.x * 64) {
    tile[threadIdx.x] = data[base + threadIdx.x]; // expect: cuda-shared-race
    __syncthreads();
    data[base + threadIdx.x] = tile[63 - threadIdx.x];
  }
}
void startTiles(int *data, int n) {
  oneTileEach<<<(n + 63) / 64, 64>>>(data, n);
  severalTilesEach<<<(n + 255) / 256, 64>>>(data, n);
}
__global__ void one_finding_for_one_barrier(const float2 *points, float *out, int tiles) {
  __shared__ float xs[64], ys[64];
  for (int tile = 0; tile < tiles; ++tile) {
    xs[threadIdx.x] = points[tile * 64 + threadIdx.x].x; // expect: cuda-shared-race
    ys[threadIdx.x] = points[tile * 64 + threadIdx.x].y;
    __syncthreads();
    out[threadIdx.x] += xs[63 - threadIdx.x] * ys[63 - threadIdx.x];
  }
}
__global__ void shift_past_the_width(int *out) {
  __shared__ int cells[1024];
  const unsigned t = threadIdx.x;
  cells[t + (t >> (4 + t) >> 8)] = t;
  __syncthreads();
  out[t] = cells[511 - t];
}
__global__ void first_warp_copies_onto_itself(int *out) {
  __shared__ int levels[128];
  const int shift = threadIdx.x / 32 * 32;
  if (threadIdx.x < 32)
    levels[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  levels[shift + threadIdx.x % 32] = levels[threadIdx.x % 32];
  __syncthreads();
  out[threadIdx.x] = levels[127 - threadIdx.x];
}
struct Extents {
  int sides[2];
};
struct Rows : Extents {
  float *data;
  __host__ __device__ int count() const { return sides[0] * sides[1]; }
};
__global__ void block_for_each_row(Rows rows) {
  __shared__ float line[64];
  for (int row = blockIdx.x; row < rows.count(); row += gridDim.x) {
    line[threadIdx.x] = rows.data[row * 64 + threadIdx.x];
    __syncthreads();
    rows.data[row * 64 + threadIdx.x] = line[63 - threadIdx.x];
  }
}
__global__ void fewer_blocks_than_rows(Rows rows) {
  __shared__ float line[64];
  for (int row = blockIdx.x; row < rows.count(); row += gridDim.x) {
    line[threadIdx.x] = rows.data[row * 64 + threadIdx.x]; // expect: cuda-shared-race
    __syncthreads();
    rows.data[row * 64 + threadIdx.x] = line[63 - threadIdx.x];
  }
}
void launch_on_rows(const Rows &rows, const float2 *points, int *out, int tiles) {
  one_finding_for_one_barrier<<<1, 64>>>(points, rows.data, tiles);
  shift_past_the_width<<<1, 512>>>(out);
  first_warp_copies_onto_itself<<<1, 128>>>(out);
  block_for_each_row<<<rows.count(), 64>>>(rows);
  fewer_blocks_than_rows<<<rows.count() < 128 ? rows.count() : 128, 64>>>(rows);
}

struct Spans {
  int last[40];
  int first[41];
};
// A count that overruns one member is no race with the next.
__global__ void members_keep_their_bounds(int *out, int count) {
  __shared__ Spans spans;
  for (int i = threadIdx.x; i <= count; i += blockDim.x)
    spans.first[i] = out[i];
  __syncthreads();
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    spans.last[i] = spans.first[i + 1];
}
__global__ void race_inside_a_member(int *out, int count) {
  __shared__ Spans spans;
  for (int i = threadIdx.x; i <= count; i += blockDim.x)
    spans.first[i] = out[i];
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    spans.last[i] = spans.first[i + 1]; // expect: cuda-shared-race
}
void launch_on_spans(int *out, int count) {
  members_keep_their_bounds<<<1, 64>>>(out, count);
  race_inside_a_member<<<1, 64>>>(out, count);
}
