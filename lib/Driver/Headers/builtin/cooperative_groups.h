#pragma once

namespace cooperative_groups {

class thread_group {
public:
  __device__ void sync() const;
  __device__ unsigned long long size() const;
  __device__ unsigned long long num_threads() const;
  __device__ unsigned long long thread_rank() const;
};

class thread_block : public thread_group {
public:
  static __device__ void sync() { __syncthreads(); }
  static __device__ unsigned num_threads() {
    return blockDim.x * blockDim.y * blockDim.z;
  }
  static __device__ unsigned size() { return num_threads(); }
  static __device__ unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static __device__ dim3 group_index() { return blockIdx; }
  static __device__ dim3 thread_index() { return threadIdx; }
  static __device__ dim3 group_dim() { return blockDim; }
  static __device__ dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
public:
  __device__ void sync() const;
  __device__ bool is_valid() const;
  static __device__ unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  static __device__ unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x +
           blockIdx.x;
  }
  static __device__ unsigned long long num_threads() {
    return num_blocks() * thread_block::size();
  }
  static __device__ unsigned long long size() { return num_threads(); }
  static __device__ unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __device__ dim3 group_dim() { return gridDim; }
  static __device__ dim3 dim_blocks() { return gridDim; }
  static __device__ dim3 block_index() { return blockIdx; }
};

class cluster_group : public thread_group {
public:
  static __device__ void sync();
  static __device__ unsigned num_blocks();
  static __device__ unsigned block_rank();
  static __device__ dim3 dim_blocks();
  template <class T> static __device__ T *map_shared_rank(T *, int);
};

#define __CUDA_TIDY_WARP_GROUP                                                 \
  __device__ void sync() const;                                                \
  template <class T> __device__ T shfl(T, int) const;                          \
  template <class T> __device__ T shfl_up(T, unsigned) const;                  \
  template <class T> __device__ T shfl_down(T, unsigned) const;                \
  template <class T> __device__ T shfl_xor(T, unsigned) const;                 \
  template <class T> __device__ unsigned match_any(T) const;                   \
  template <class T> __device__ unsigned match_all(T, int &) const;            \
  __device__ int any(int) const;                                               \
  __device__ int all(int) const;                                               \
  __device__ unsigned ballot(int) const;

class coalesced_group : public thread_group {
public:
  __CUDA_TIDY_WARP_GROUP
  __device__ unsigned size() const;
  __device__ unsigned num_threads() const;
  __device__ unsigned thread_rank() const;
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_group {
public:
  thread_block_tile() = default;
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &) {}
  __CUDA_TIDY_WARP_GROUP
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
  static __device__ unsigned thread_rank() {
    return thread_block::thread_rank() % Size;
  }
  static __device__ unsigned meta_group_rank() {
    return thread_block::thread_rank() / Size;
  }
  static __device__ unsigned meta_group_size() {
    return (thread_block::size() + Size - 1) / Size;
  }
};

template <unsigned MaxThreads = 1024> struct block_tile_memory {};

inline __device__ thread_block this_thread_block() { return {}; }
template <unsigned MaxThreads>
__device__ thread_block this_thread_block(block_tile_memory<MaxThreads> &) {
  return {};
}
inline __device__ grid_group this_grid() { return {}; }
inline __device__ cluster_group this_cluster() { return {}; }
inline __device__ thread_block_tile<1> this_thread() { return {}; }
__device__ coalesced_group coalesced_threads();
__device__ thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &) {
  return {};
}
template <class Group>
__device__ coalesced_group binary_partition(const Group &, bool);
template <class Group, class T>
__device__ coalesced_group labeled_partition(const Group &, T);
template <class Group> __device__ void sync(const Group &Members) {
  Members.sync();
}

template <class T> struct plus {};
template <class T> struct less {};
template <class T> struct greater {};
template <class T> struct bit_and {};
template <class T> struct bit_or {};
template <class T> struct bit_xor {};
template <class Group, class T, class Op>
__device__ T reduce(const Group &, T, Op);
template <class Group, class T, class... Op>
__device__ T inclusive_scan(const Group &, T, Op...);
template <class Group, class T, class... Op>
__device__ T exclusive_scan(const Group &, T, Op...);
template <class Group, class T>
__device__ void memcpy_async(const Group &, T *, const T *, size_t);
template <class Group> __device__ void wait(const Group &Members) {
  Members.sync();
}

} // namespace cooperative_groups
