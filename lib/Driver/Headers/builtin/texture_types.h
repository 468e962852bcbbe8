#pragma once

enum cudaTextureReadMode {
  cudaReadModeElementType,
  cudaReadModeNormalizedFloat
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};
enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap
};
enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
};
enum cudaResourceType {
  cudaResourceTypeArray,
  cudaResourceTypeMipmappedArray,
  cudaResourceTypeLinear,
  cudaResourceTypePitch2D
};
enum {
  cudaTextureType1D = 1,
  cudaTextureType2D,
  cudaTextureType3D,
  cudaTextureTypeCubemap,
  cudaTextureType1DLayered,
  cudaTextureType2DLayered,
  cudaSurfaceType1D = 1,
  cudaSurfaceType2D,
  cudaSurfaceType3D
};

typedef struct cudaArray *cudaArray_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
};
template <class T> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int,
                                            cudaChannelFormatKind);

struct cudaResourceDesc {
  cudaResourceType resType;
  struct {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes, width, height, pitchInBytes;
    } linear, pitch2D;
  } res;
};
struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int normalizedCoords;
};

template <class T> __device__ T tex1Dfetch(cudaTextureObject_t, int);
template <class T> __device__ T tex1D(cudaTextureObject_t, float);
template <class T> __device__ T tex2D(cudaTextureObject_t, float, float);
template <class T> __device__ T tex3D(cudaTextureObject_t, float, float, float);
template <class T>
__device__ T tex2DLod(cudaTextureObject_t, float, float, float);
template <class T>
__device__ T tex2DLayered(cudaTextureObject_t, float, float, int);
template <class T>
__device__ T texCubemap(cudaTextureObject_t, float, float, float);

#define __CUDA_TIDY_SURFACE_OBJECT(Kind, ...)                                  \
  template <class T>                                                           \
  __device__ T surf##Kind##read(cudaSurfaceObject_t, __VA_ARGS__, int = 0);    \
  template <class T>                                                           \
  __device__ void surf##Kind##read(T *, cudaSurfaceObject_t, __VA_ARGS__,      \
                                   int = 0);                                   \
  template <class T>                                                           \
  __device__ void surf##Kind##write(T, cudaSurfaceObject_t, __VA_ARGS__,       \
                                    int = 0);
__CUDA_TIDY_SURFACE_OBJECT(1D, int)
__CUDA_TIDY_SURFACE_OBJECT(2D, int, int)
__CUDA_TIDY_SURFACE_OBJECT(3D, int, int, int)
