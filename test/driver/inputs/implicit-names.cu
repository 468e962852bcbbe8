// What nvcc declares with no include, and what toolkits have since removed.
texture<uchar4, 2, cudaReadModeNormalizedFloat> colours;
surface<void, 2> canvas;
__global__ void step(unsigned *count) {
  const float4 colour = tex2D(colours, 0.f, 0.f);
  surf2Dwrite(colour.w, canvas, 0, 0);
  if (__nv_atomic_fetch_add(count, 1, __NV_ATOMIC_RELAXED) + threadIdx.x < 10)
    __syncthreads(); // expect: cuda-divergent-barrier
}
#define UNIT "kHz"
void host(const cudaDeviceProp &device, float *data, long size) {
  assert(time(0) > 0);
  const int narrowed[] = {size, min(size, 2UL), max(1.0, 2.f)};
  printf("%d "UNIT, device.clockRate + narrowed[0]);
  cudaMemAdvise(data, size, cudaMemAdviseSetReadMostly, 0);
  cudaMemPrefetchAsync(data, size, 0);
}
