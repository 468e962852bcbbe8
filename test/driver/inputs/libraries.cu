#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math_constants.h>
#include <mma.h>
namespace cg = cooperative_groups;
__global__ void step(half2 *pairs, nv_bfloat16 *brief, cuComplex *complex) {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const float value = __low2float(__hadd2(pairs[0], pairs[1])) + __bfloat162float(*brief);
  *brief = __float2bfloat16(cg::reduce(warp, value, cg::plus<float>()));
  complex->x = cuCabsf(*complex) * CUDART_PI_F + cg::this_cluster().block_rank();
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> sums;
  nvcuda::wmma::fill_fragment(sums, 0.f);
  if (warp.thread_rank() < 10)
    block.sync(); // expect: cuda-divergent-barrier
}
