#if __has_include(<cub/cub.cuh>)
#include <cub/block/block_reduce.cuh>
__global__ void greatest(float *data) {
  using Reduce = cub::BlockReduce<float, 64>;
  __shared__ Reduce::TempStorage scratch;
  data[cub::LaneId()] = cub::Sum()(1, Reduce(scratch).Reduce(data[threadIdx.x], cub::Max()));
}
#endif
