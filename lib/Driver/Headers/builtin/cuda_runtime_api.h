#pragma once
// Projects test these to learn whether the runtime is declared.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

enum cudaError {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorInitializationError,
  cudaErrorCudartUnloading,
  cudaErrorInvalidConfiguration,
  cudaErrorInvalidDevice,
  cudaErrorNoDevice,
  cudaErrorNotReady,
  cudaErrorNotSupported,
  cudaErrorLaunchFailure,
  cudaErrorAssert,
  cudaErrorPeerAccessAlreadyEnabled,
  cudaErrorPeerAccessNotEnabled,
  cudaErrorUnknown
};
typedef cudaError cudaError_t;
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
enum cudaLimit {
  cudaLimitStackSize,
  cudaLimitPrintfFifoSize,
  cudaLimitMallocHeapSize
};
enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize,
  cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseSetAccessedBy
};
enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed
};
enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited
};
enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock,
  cudaDevAttrMaxSharedMemoryPerBlock,
  cudaDevAttrMaxSharedMemoryPerBlockOptin,
  cudaDevAttrWarpSize,
  cudaDevAttrIntegrated,
  cudaDevAttrClockRate,
  cudaDevAttrMultiProcessorCount,
  cudaDevAttrComputeMode,
  cudaDevAttrMaxThreadsPerMultiProcessor,
  cudaDevAttrComputeCapabilityMajor,
  cudaDevAttrComputeCapabilityMinor,
  cudaDevAttrCooperativeLaunch,
  cudaDevAttrL2CacheSize,
  cudaDevAttrMemoryClockRate,
  cudaDevAttrGlobalMemoryBusWidth
};
enum __cuda_tidy_flag {
  cudaCpuDeviceId = -1,
  cudaStreamDefault,
  cudaStreamNonBlocking,
  cudaEventDefault,
  cudaEventBlockingSync,
  cudaEventDisableTiming,
  cudaHostAllocDefault,
  cudaHostAllocPortable,
  cudaHostAllocMapped,
  cudaHostAllocWriteCombined,
  cudaHostRegisterDefault,
  cudaHostRegisterPortable,
  cudaHostRegisterMapped,
  cudaMemAttachGlobal,
  cudaMemAttachHost,
  cudaDeviceMapHost,
  cudaDeviceScheduleBlockingSync
};

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock,
      sharedMemPerBlockOptin, sharedMemPerMultiprocessor, memPitch,
      textureAlignment;
  int major, minor, warpSize, regsPerBlock, regsPerMultiprocessor,
      maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], multiProcessorCount,
      maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, clockRate,
      memoryClockRate, memoryBusWidth, l2CacheSize, computeMode, deviceOverlap,
      asyncEngineCount, concurrentKernels, integrated, canMapHostMemory,
      unifiedAddressing, managedMemory, concurrentManagedAccess,
      cooperativeLaunch, kernelExecTimeoutEnabled, ECCEnabled, pciBusID,
      pciDeviceID, pciDomainID;
};
struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion;
};
struct cudaExtent {
  size_t width, height, depth;
};
struct cudaPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
};
cudaExtent make_cudaExtent(size_t, size_t, size_t);
cudaPitchedPtr make_cudaPitchedPtr(void *, size_t, size_t, size_t);

extern "C" {
__host__ __device__ const char *cudaGetErrorString(cudaError_t);
__host__ __device__ const char *cudaGetErrorName(cudaError_t);
__host__ __device__ cudaError_t cudaGetLastError();
__host__ __device__ cudaError_t cudaPeekAtLastError();
__host__ __device__ cudaError_t cudaDeviceSynchronize();
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamQuery(cudaStream_t);
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0);
cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0);
cudaError_t cudaEventSynchronize(cudaEvent_t);
cudaError_t cudaEventQuery(cudaEvent_t);
cudaError_t cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind);
cudaError_t cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind,
                            cudaStream_t = 0);
cudaError_t cudaMemset(void *, int, size_t);
cudaError_t cudaMemsetAsync(void *, int, size_t, cudaStream_t = 0);
cudaError_t cudaFree(void *);
// Clang turns a launch's configuration into a call of this.
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
__device__ void *cudaGetParameterBuffer(size_t, size_t);
__device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned,
                                        cudaStream_t);
}
template <class T>
cudaError_t cudaLaunchKernel(T *, dim3, dim3, void **, size_t = 0,
                             cudaStream_t = 0);
template <class T>
cudaError_t cudaLaunchCooperativeKernel(T *, dim3, dim3, void **, size_t = 0,
                                        cudaStream_t = 0);

// No check looks at the arguments of these, so they take any.
#define __CUDA_TIDY_CALL(Name)                                                 \
  template <class... T> cudaError_t Name(const T &...);
__CUDA_TIDY_CALL(cudaMalloc)
__CUDA_TIDY_CALL(cudaMallocHost)
__CUDA_TIDY_CALL(cudaMallocManaged)
__CUDA_TIDY_CALL(cudaMallocPitch)
__CUDA_TIDY_CALL(cudaMalloc3D)
__CUDA_TIDY_CALL(cudaMallocAsync)
__CUDA_TIDY_CALL(cudaMallocArray)
__CUDA_TIDY_CALL(cudaMalloc3DArray)
__CUDA_TIDY_CALL(cudaFreeAsync)
__CUDA_TIDY_CALL(cudaFreeHost)
__CUDA_TIDY_CALL(cudaFreeArray)
__CUDA_TIDY_CALL(cudaHostAlloc)
__CUDA_TIDY_CALL(cudaHostRegister)
__CUDA_TIDY_CALL(cudaHostUnregister)
__CUDA_TIDY_CALL(cudaHostGetDevicePointer)
__CUDA_TIDY_CALL(cudaMemcpy2D)
__CUDA_TIDY_CALL(cudaMemcpy2DAsync)
__CUDA_TIDY_CALL(cudaMemcpy3D)
__CUDA_TIDY_CALL(cudaMemcpyPeer)
__CUDA_TIDY_CALL(cudaMemcpyPeerAsync)
__CUDA_TIDY_CALL(cudaMemcpyToArray)
__CUDA_TIDY_CALL(cudaMemcpy2DToArray)
__CUDA_TIDY_CALL(cudaMemcpyToSymbol)
__CUDA_TIDY_CALL(cudaMemcpyToSymbolAsync)
__CUDA_TIDY_CALL(cudaMemcpyFromSymbol)
__CUDA_TIDY_CALL(cudaMemcpyFromSymbolAsync)
__CUDA_TIDY_CALL(cudaMemset2D)
__CUDA_TIDY_CALL(cudaMemGetInfo)
__CUDA_TIDY_CALL(cudaGetSymbolAddress)
__CUDA_TIDY_CALL(cudaGetDevice)
__CUDA_TIDY_CALL(cudaSetDevice)
__CUDA_TIDY_CALL(cudaSetDeviceFlags)
__CUDA_TIDY_CALL(cudaGetDeviceCount)
__CUDA_TIDY_CALL(cudaGetDeviceProperties)
__CUDA_TIDY_CALL(cudaChooseDevice)
__CUDA_TIDY_CALL(cudaDeviceReset)
__CUDA_TIDY_CALL(cudaDeviceGetAttribute)
__CUDA_TIDY_CALL(cudaDeviceGetLimit)
__CUDA_TIDY_CALL(cudaDeviceSetLimit)
__CUDA_TIDY_CALL(cudaDeviceSetCacheConfig)
__CUDA_TIDY_CALL(cudaDeviceSetSharedMemConfig)
__CUDA_TIDY_CALL(cudaDeviceCanAccessPeer)
__CUDA_TIDY_CALL(cudaDeviceEnablePeerAccess)
__CUDA_TIDY_CALL(cudaDeviceDisablePeerAccess)
__CUDA_TIDY_CALL(cudaDeviceGetStreamPriorityRange)
__CUDA_TIDY_CALL(cudaDriverGetVersion)
__CUDA_TIDY_CALL(cudaRuntimeGetVersion)
__CUDA_TIDY_CALL(cudaFuncGetAttributes)
__CUDA_TIDY_CALL(cudaFuncSetAttribute)
__CUDA_TIDY_CALL(cudaFuncSetCacheConfig)
__CUDA_TIDY_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor)
__CUDA_TIDY_CALL(cudaOccupancyMaxPotentialBlockSize)
__CUDA_TIDY_CALL(cudaStreamCreate)
__CUDA_TIDY_CALL(cudaStreamCreateWithFlags)
__CUDA_TIDY_CALL(cudaStreamCreateWithPriority)
__CUDA_TIDY_CALL(cudaStreamDestroy)
__CUDA_TIDY_CALL(cudaStreamAddCallback)
__CUDA_TIDY_CALL(cudaStreamBeginCapture)
__CUDA_TIDY_CALL(cudaStreamEndCapture)
__CUDA_TIDY_CALL(cudaLaunchHostFunc)
__CUDA_TIDY_CALL(cudaEventCreate)
__CUDA_TIDY_CALL(cudaEventCreateWithFlags)
__CUDA_TIDY_CALL(cudaEventDestroy)
__CUDA_TIDY_CALL(cudaEventElapsedTime)
__CUDA_TIDY_CALL(cudaGraphInstantiate)
__CUDA_TIDY_CALL(cudaGraphLaunch)
__CUDA_TIDY_CALL(cudaGraphDestroy)
__CUDA_TIDY_CALL(cudaGraphExecDestroy)
__CUDA_TIDY_CALL(cudaCreateTextureObject)
__CUDA_TIDY_CALL(cudaDestroyTextureObject)
__CUDA_TIDY_CALL(cudaCreateSurfaceObject)
__CUDA_TIDY_CALL(cudaDestroySurfaceObject)
__CUDA_TIDY_CALL(cudaProfilerStart)
__CUDA_TIDY_CALL(cudaProfilerStop)
