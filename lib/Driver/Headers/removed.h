// What older toolkits declared. A file that uses one of these names for
// something else is parsed again without them.

#if CUDA_VERSION >= 13000 || defined(__CUDA_TIDY_NO_TOOLKIT)
extern "C" cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *);
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0);
#endif

#if CUDA_VERSION >= 12000
namespace __cuda_tidy_child_grids {
__device__ cudaError_t cudaDeviceSynchronize();
}
using __cuda_tidy_child_grids::cudaDeviceSynchronize;

struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
};

template <class T, int Shape = 1,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  texture() = default;
  texture(int, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp);
};

struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
};
template <class T, int Shape = 1>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {
};

// A normalised read gives floats, as many as the element has members.
template <class T, cudaTextureReadMode> struct __cuda_tidy_texel {
  typedef T type;
};
template <int Members> struct __cuda_tidy_floats_of {
  typedef float type;
};
template <> struct __cuda_tidy_floats_of<2> {
  typedef float2 type;
};
template <> struct __cuda_tidy_floats_of<4> {
  typedef float4 type;
};
template <class T, class = void> struct __cuda_tidy_members {
  static const int count = 1;
};
template <class T> struct __cuda_tidy_members<T, decltype(void(T::x))> {
  static const int count = sizeof(T) / sizeof(T::x);
};
template <class T>
struct __cuda_tidy_texel<T, cudaReadModeNormalizedFloat>
    : __cuda_tidy_floats_of<__cuda_tidy_members<T>::count> {};

#define __CUDA_TIDY_FETCH(Name, ...)                                           \
  template <class T, int Shape, cudaTextureReadMode Mode>                      \
  __device__ typename __cuda_tidy_texel<T, Mode>::type Name(                   \
      const texture<T, Shape, Mode> &, __VA_ARGS__);
__CUDA_TIDY_FETCH(tex1Dfetch, int)
__CUDA_TIDY_FETCH(tex1D, float)
__CUDA_TIDY_FETCH(tex2D, float, float)
__CUDA_TIDY_FETCH(tex3D, float, float, float)
__CUDA_TIDY_FETCH(tex1DLod, float, float)
__CUDA_TIDY_FETCH(tex2DLod, float, float, float)
__CUDA_TIDY_FETCH(tex3DLod, float, float, float, float)
__CUDA_TIDY_FETCH(tex1DLayered, float, int)
__CUDA_TIDY_FETCH(tex2DLayered, float, float, int)
__CUDA_TIDY_FETCH(texCubemap, float, float, float)

#define __CUDA_TIDY_SURFACE(Kind, ...)                                         \
  template <class T, int Shape>                                                \
  __device__ void surf##Kind##read(T *, const surface<void, Shape> &,          \
                                   __VA_ARGS__, int Boundary = 0);             \
  template <class T, int Shape>                                                \
  __device__ T surf##Kind##read(const surface<void, Shape> &, __VA_ARGS__,     \
                                int Boundary = 0);                             \
  template <class T, int Shape>                                                \
  __device__ void surf##Kind##write(T, const surface<void, Shape> &,           \
                                    __VA_ARGS__, int Boundary = 0);
__CUDA_TIDY_SURFACE(1D, int)
__CUDA_TIDY_SURFACE(2D, int, int)
__CUDA_TIDY_SURFACE(3D, int, int, int)
__CUDA_TIDY_SURFACE(2DLayered, int, int, int)

template <class... T> cudaError_t cudaBindTexture(size_t *, const T &...);
template <class... T> cudaError_t cudaBindTexture2D(size_t *, const T &...);
template <class... T> cudaError_t cudaBindTextureToArray(const T &...);
template <class... T> cudaError_t cudaBindSurfaceToArray(const T &...);
template <class... T> cudaError_t cudaUnbindTexture(const T &...);
template <class... T> cudaError_t cudaGetTextureReference(const T &...);
#endif
