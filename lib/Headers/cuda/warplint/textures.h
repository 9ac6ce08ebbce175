// Textures and surfaces, as objects and as the references of CUDA 11 and
// earlier. A read or write is one call to a body-less function that takes the
// handle and the coordinates, and moves the texel by value.
#pragma once
#include "runtime_types.h"

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
};
enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode {
  cudaReadModeElementType,
  cudaReadModeNormalizedFloat
};
enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap
};
enum cudaResourceType {
  cudaResourceTypeArray,
  cudaResourceTypeMipmappedArray,
  cudaResourceTypeLinear,
  cudaResourceTypePitch2D
};
constexpr int cudaTextureType1D = 1, cudaTextureType2D = 2,
              cudaTextureType3D = 3, cudaTextureTypeCubemap = 0x0C,
              cudaTextureType1DLayered = 0xF1, cudaTextureType2DLayered = 0xF2,
              cudaTextureTypeCubemapLayered = 0xFC, cudaSurfaceType1D = 1,
              cudaSurfaceType2D = 2, cudaSurfaceType3D = 3;

struct cudaChannelFormatDesc {
  int x, y, z, w;
  cudaChannelFormatKind f;
};
struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      cudaMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};
struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};
struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
};

template <class _T, int = 1, cudaTextureReadMode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
};
template <class _T, int = 1>
struct __attribute__((device_builtin_surface_type)) surface {
  cudaChannelFormatDesc channelDesc;
};

cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int,
                                            cudaChannelFormatKind),
    cudaCreateChannelDescHalf();
template <class _T> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaError_t cudaGetChannelDesc(...), cudaCreateTextureObject(...),
    cudaDestroyTextureObject(...), cudaCreateSurfaceObject(...),
    cudaDestroySurfaceObject(...), cudaGetTextureObjectResourceDesc(...),
    cudaBindTexture(...), cudaBindTexture2D(...), cudaBindTextureToArray(...),
    cudaBindSurfaceToArray(...), cudaUnbindTexture(...);

#define __WL_TEXEL(bytes)                                                      \
  __WL_PURE __warplint::__word<bytes> __warplint_tex##bytes(                   \
      cudaTextureObject_t, __warplint::__u32x4);                               \
  __device__                                                                   \
      __attribute__((pure, nothrow, noconvergent)) __warplint::__word<bytes>   \
      __warplint_surf_read##bytes(cudaSurfaceObject_t, int, int, int);         \
  __device__ __attribute__((nothrow, noconvergent)) void                       \
  __warplint_surf_write##bytes(cudaSurfaceObject_t, int, int, int,             \
                               __warplint::__word<bytes>);
extern "C" {
__WL_TEXEL(1)
__WL_TEXEL(2)
__WL_TEXEL(4)
__WL_TEXEL(8)
__WL_TEXEL(16)
}

namespace __warplint {
/// Of a family of functions, the one for texels of `_T`'s size.
#define __WL_BY_SIZE(family, result, ...)                                      \
  if constexpr (sizeof(_T) == 1)                                               \
    result(family##1(__VA_ARGS__));                                            \
  else if constexpr (sizeof(_T) == 2)                                          \
    result(family##2(__VA_ARGS__));                                            \
  else if constexpr (sizeof(_T) == 4)                                          \
    result(family##4(__VA_ARGS__));                                            \
  else if constexpr (sizeof(_T) == 8)                                          \
    result(family##8(__VA_ARGS__));                                            \
  else                                                                         \
    result(family##16(__VA_ARGS__))

template <class _T, class... _C> __WL_D _T __fetch(__u64 __t, _C... __c) {
  __u32 __all[sizeof...(_C) + 4] = {__pun<__u32>(__c)...};
  __WL_BY_SIZE(__warplint_tex, return __pun<_T>, __t,
               __u32x4{__all[0], __all[1], __all[2], __all[3]});
}
template <class _T>
__WL_D _T __surface_read(__u64 __s, int __x, int __y = 0, int __z = 0) {
  __WL_BY_SIZE(__warplint_surf_read, return __pun<_T>, __s, __x, __y, __z);
}
template <class _T>
__WL_D void __surface_write(_T __v, __u64 __s, int __x, int __y = 0,
                            int __z = 0) {
  __WL_BY_SIZE(__warplint_surf_write, return, __s, __x, __y, __z,
               __pun<__word<sizeof(_T)>>(__v));
}

/// On the device, Clang represents a reference by its 64-bit handle.
template <class _Reference> __WL_D __u64 __handle(_Reference __r) {
  return __pun<__u64>(__r);
}

/// What a normalised read of `_T` gives: a float for each component.
template <class _T>
__device__ auto __floats(_T __v, int)
    -> __either<sizeof(_T) == sizeof(__v.x), float1,
                __either<sizeof(_T) == 2 * sizeof(__v.x), float2, float4>>;
template <class _T> __device__ float __floats(_T, long);
template <class _T, cudaTextureReadMode _Mode>
using __texel =
    __either<_Mode == cudaReadModeElementType, _T, decltype(__floats(_T(), 0))>;
} // namespace __warplint

#define __WL_LIST(...) __VA_ARGS__
#define __WL_TEXTURE(name, params, ...)                                        \
  template <class _T>                                                          \
  __WL_D _T name(cudaTextureObject_t __t, __WL_LIST params) {                  \
    return __warplint::__fetch<_T>(__t, __VA_ARGS__);                          \
  }                                                                            \
  template <class _T>                                                          \
  __WL_D void name(_T *__to, cudaTextureObject_t __t, __WL_LIST params) {      \
    *__to = __warplint::__fetch<_T>(__t, __VA_ARGS__);                         \
  }
#define __WL_TEXTURE_OR_REFERENCE(name, params, ...)                           \
  __WL_TEXTURE(name, params, __VA_ARGS__)                                      \
  template <class _T, int _Dim, cudaTextureReadMode _Mode>                     \
  __WL_D __warplint::__texel<_T, _Mode> name(texture<_T, _Dim, _Mode> __t,     \
                                             __WL_LIST params) {               \
    return __warplint::__fetch<__warplint::__texel<_T, _Mode>>(                \
        __warplint::__handle(__t), __VA_ARGS__);                               \
  }
__WL_TEXTURE_OR_REFERENCE(tex1Dfetch, (int __x), __x)
__WL_TEXTURE_OR_REFERENCE(tex1D, (float __x), __x)
__WL_TEXTURE_OR_REFERENCE(tex2D, (float __x, float __y), __x, __y)
__WL_TEXTURE_OR_REFERENCE(tex3D, (float __x, float __y, float __z), __x, __y,
                          __z)
__WL_TEXTURE_OR_REFERENCE(tex1DLayered, (float __x, int __layer), __x, __layer)
__WL_TEXTURE_OR_REFERENCE(tex2DLayered, (float __x, float __y, int __layer),
                          __x, __y, __layer)
__WL_TEXTURE_OR_REFERENCE(texCubemap, (float __x, float __y, float __z), __x,
                          __y, __z)
__WL_TEXTURE(texCubemapLayered, (float __x, float __y, float __z, int __layer),
             __x, __y, __z, __layer)
__WL_TEXTURE(tex2Dgather, (float __x, float __y, int __part = 0), __x, __y,
             __part)
__WL_TEXTURE(tex1DLod, (float __x, float __lod), __x, __lod)
__WL_TEXTURE(tex2DLod, (float __x, float __y, float __lod), __x, __y, __lod)
__WL_TEXTURE(tex3DLod, (float __x, float __y, float __z, float __lod), __x, __y,
             __z, __lod)
__WL_TEXTURE(texCubemapLod, (float __x, float __y, float __z, float __lod), __x,
             __y, __z, __lod)
__WL_TEXTURE(tex2DLayeredLod, (float __x, float __y, int __layer, float __lod),
             __x, __y, __layer, __lod)
__WL_TEXTURE(tex1DLayeredLod, (float __x, int __layer, float __lod), __x,
             __layer, __lod)
// A fetch takes four operands. Further ones are summed, to keep them in use.
__WL_TEXTURE(texCubemapLayeredLod,
             (float __x, float __y, float __z, int __layer, float __lod), __x,
             __y, __z, __layer + __lod)
__WL_TEXTURE(tex1DGrad, (float __x, float __dx, float __dy), __x, __dx, __dy)
__WL_TEXTURE(tex1DLayeredGrad, (float __x, int __layer, float __dx, float __dy),
             __x, __layer, __dx, __dy)
__WL_TEXTURE(tex2DGrad, (float __x, float __y, float2 __dx, float2 __dy), __x,
             __y, __dx.x + __dx.y, __dy.x + __dy.y)
__WL_TEXTURE(tex2DLayeredGrad,
             (float __x, float __y, int __layer, float2 __dx, float2 __dy), __x,
             __y, __layer, __dx.x + __dx.y + __dy.x + __dy.y)
#define __WL_SLOPES __dx.x + __dx.y + __dx.z + __dy.x + __dy.y + __dy.z
__WL_TEXTURE(tex3DGrad,
             (float __x, float __y, float __z, float4 __dx, float4 __dy), __x,
             __y, __z, __WL_SLOPES)
__WL_TEXTURE(texCubemapGrad,
             (float __x, float __y, float __z, float4 __dx, float4 __dy), __x,
             __y, __z, __WL_SLOPES)
__WL_TEXTURE(texCubemapLayeredGrad,
             (float __x, float __y, float __z, int __layer, float4 __dx,
              float4 __dy),
             __x, __y, __z, __layer + __WL_SLOPES)

#define __WL_SURFACE(name, params, ...)                                        \
  template <class _T, class _S>                                                \
  __WL_D _T name##read(_S __s, __WL_LIST params, int = 0) {                    \
    return __warplint::__surface_read<_T>(__warplint::__handle(__s),           \
                                          __VA_ARGS__);                        \
  }                                                                            \
  template <class _T, class _S>                                                \
  __WL_D void name##read(_T *__to, _S __s, __WL_LIST params, int = 0) {        \
    *__to = __warplint::__surface_read<_T>(__warplint::__handle(__s),          \
                                           __VA_ARGS__);                       \
  }                                                                            \
  template <class _T, class _S>                                                \
  __WL_D void name##write(_T __v, _S __s, __WL_LIST params, int = 0) {         \
    __warplint::__surface_write(__v, __warplint::__handle(__s), __VA_ARGS__);  \
  }
__WL_SURFACE(surf1D, (int __x), __x)
__WL_SURFACE(surf2D, (int __x, int __y), __x, __y)
__WL_SURFACE(surf3D, (int __x, int __y, int __z), __x, __y, __z)
__WL_SURFACE(surf1DLayered, (int __x, int __layer), __x, __layer)
__WL_SURFACE(surf2DLayered, (int __x, int __y, int __layer), __x, __y, __layer)
__WL_SURFACE(surfCubemap, (int __x, int __y, int __face), __x, __y, __face)
__WL_SURFACE(surfCubemapLayered, (int __x, int __y, int __face), __x, __y,
             __face)
