// 8-bit floating-point storage types. A conversion is one body-less call for up
// to two values, as it is one instruction in the hardware.
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

extern "C" {
__host__ __WL_PURE unsigned short __warplint_to_fp8x2(float, float,
                                                      int __format);
__host__ __WL_PURE unsigned __warplint_from_fp8x2(unsigned short, int __format);
}

/// The conversions to and from the formats of `kind`. `first` is the number by
/// which the two functions above know the first of them. The rest are the
/// parameters after the value, one of which is `__format`.
#define __WL_TO_NARROW(R, name, T, low, high, first, ...)                      \
  __WL_HD R __nv_cvt_##name(T __v, __VA_ARGS__) {                              \
    return __warplint_to_fp8x2(low, high, first + __format);                   \
  }
#define __WL_NARROW_CONVERSIONS(kind, first, ...)                              \
  __WL_TO_NARROW(__nv_##kind##_storage_t, float_to_##kind, float, __v, 0,      \
                 first, __VA_ARGS__)                                           \
  __WL_TO_NARROW(__nv_##kind##_storage_t, double_to_##kind, double, __v, 0,    \
                 first, __VA_ARGS__)                                           \
  __WL_TO_NARROW(__nv_##kind##_storage_t, halfraw_to_##kind, __half_raw,       \
                 __half2float(__v), 0, first, __VA_ARGS__)                     \
  __WL_TO_NARROW(__nv_##kind##_storage_t, bfloat16raw_to_##kind,               \
                 __nv_bfloat16_raw, __bfloat162float(__v), 0, first,           \
                 __VA_ARGS__)                                                  \
  __WL_TO_NARROW(__nv_##kind##x2_storage_t, float2_to_##kind##x2, float2,      \
                 __v.x, __v.y, first, __VA_ARGS__)                             \
  __WL_TO_NARROW(__nv_##kind##x2_storage_t, double2_to_##kind##x2, double2,    \
                 __v.x, __v.y, first, __VA_ARGS__)                             \
  __WL_TO_NARROW(__nv_##kind##x2_storage_t, halfraw2_to_##kind##x2,            \
                 __half2_raw, __low2float(__v), __high2float(__v), first,      \
                 __VA_ARGS__)                                                  \
  __WL_TO_NARROW(__nv_##kind##x2_storage_t, bfloat16raw2_to_##kind##x2,        \
                 __nv_bfloat162_raw, __low2float(__v), __high2float(__v),      \
                 first, __VA_ARGS__)                                           \
  __WL_HD __half2_raw __nv_cvt_##kind##x2_to_halfraw2(                         \
      __nv_##kind##x2_storage_t __v,                                           \
      __nv_##kind##_interpretation_t __format) {                               \
    return __builtin_bit_cast(__half2_raw,                                     \
                              __warplint_from_fp8x2(__v, first + __format));   \
  }                                                                            \
  __WL_HD __half_raw __nv_cvt_##kind##_to_halfraw(                             \
      __nv_##kind##_storage_t __v, __nv_##kind##_interpretation_t __format) {  \
    return {(unsigned short)__warplint_from_fp8x2(__v, first + __format)};     \
  }
__WL_NARROW_CONVERSIONS(fp8, 0, __nv_saturation_t,
                        __nv_fp8_interpretation_t __format)

#define __WL_TO_E8M0(R, name, T, low, high)                                    \
  __WL_HD R __nv_cvt_##name(T __v, __nv_saturation_t, cudaRoundMode) {         \
    return __warplint_to_fp8x2(low, high, 2);                                  \
  }
__WL_TO_E8M0(__nv_fp8_storage_t, float_to_e8m0, float, __v, 0)
__WL_TO_E8M0(__nv_fp8_storage_t, double_to_e8m0, double, __v, 0)
__WL_TO_E8M0(__nv_fp8_storage_t, bfloat16raw_to_e8m0, __nv_bfloat16_raw,
             __bfloat162float(__v), 0)
__WL_TO_E8M0(__nv_fp8x2_storage_t, float2_to_e8m0x2, float2, __v.x, __v.y)
__WL_TO_E8M0(__nv_fp8x2_storage_t, double2_to_e8m0x2, double2, __v.x, __v.y)
__WL_TO_E8M0(__nv_fp8x2_storage_t, bfloat162raw_to_e8m0x2, __nv_bfloat162_raw,
             __low2float(__v), __high2float(__v))
// An e8m0 value is the exponent of a bfloat16.
__WL_HD __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __v) {
  return {(unsigned short)(__v << 7)};
}
__WL_HD __nv_bfloat162_raw
__nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __v) {
  return {__nv_cvt_e8m0_to_bf16raw(__v).x,
          __nv_cvt_e8m0_to_bf16raw(__v >> 8).x};
}

/// The three types of one format. The narrower formats use this too.
#define __WL_NARROW_FLOATS(One, Two, Four, Pair, Quad, format)                 \
  struct One {                                                                 \
    unsigned char __x;                                                         \
    One() = default;                                                           \
    template <class _T, class = __warplint::__if<__is_arithmetic(_T)>>         \
    __WL_HD explicit One(_T __v) : __x(__warplint_to_fp8x2(__v, 0, format)) {} \
    __WL_HD explicit One(__half __v) : One(__half2float(__v)) {}               \
    __WL_HD explicit One(__nv_bfloat16 __v) : One(__bfloat162float(__v)) {}    \
    __WL_HD explicit operator __half() const {                                 \
      return __ushort_as_half(__warplint_from_fp8x2(__x, format));             \
    }                                                                          \
    __WL_HD explicit operator __nv_bfloat16() const {                          \
      return __float2bfloat16((float)*this);                                   \
    }                                                                          \
    template <class _T, class = __warplint::__if<__is_arithmetic(_T)>>         \
    __WL_HD explicit operator _T() const {                                     \
      return __half2float(operator __half());                                  \
    }                                                                          \
  };                                                                           \
  struct Two {                                                                 \
    Pair __x;                                                                  \
    Two() = default;                                                           \
    __WL_HD explicit Two(float2 __v)                                           \
        : __x(__warplint_to_fp8x2(__v.x, __v.y, format)) {}                    \
    __WL_HD explicit Two(double2 __v)                                          \
        : Two(float2{(float)__v.x, (float)__v.y}) {}                           \
    __WL_HD explicit Two(__half2 __v) : Two(__half22float2(__v)) {}            \
    __WL_HD explicit Two(__nv_bfloat162 __v) : Two(__bfloat1622float2(__v)) {} \
    __WL_HD explicit operator __half2() const {                                \
      return __builtin_bit_cast(__half2_raw,                                   \
                                __warplint_from_fp8x2(__x, format));           \
    }                                                                          \
    __WL_HD explicit operator __nv_bfloat162() const {                         \
      return __float22bfloat162_rn(operator float2());                         \
    }                                                                          \
    __WL_HD explicit operator float2() const {                                 \
      return __half22float2(operator __half2());                               \
    }                                                                          \
  };                                                                           \
  struct Four {                                                                \
    Quad __x;                                                                  \
    Four() = default;                                                          \
    __WL_HD Four(Two __low, Two __high)                                        \
        : __x(__low.__x | (Quad)__high.__x << 8 * sizeof(Pair)) {}             \
    __WL_HD explicit Four(float4 __v)                                          \
        : Four(Two(float2{__v.x, __v.y}), Two(float2{__v.z, __v.w})) {}        \
    __WL_HD explicit Four(double4 __v)                                         \
        : Four(Two(double2{__v.x, __v.y}), Two(double2{__v.z, __v.w})) {}      \
    __WL_HD Four(__half2 __low, __half2 __high)                                \
        : Four(Two(__low), Two(__high)) {}                                     \
    __WL_HD Four(__nv_bfloat162 __low, __nv_bfloat162 __high)                  \
        : Four(Two(__low), Two(__high)) {}                                     \
    __WL_HD explicit operator float4() const {                                 \
      Two __low, __high;                                                       \
      __low.__x = __x;                                                         \
      __high.__x = __x >> 8 * sizeof(Pair);                                    \
      float2 __a = (float2)__low, __b = (float2)__high;                        \
      return {__a.x, __a.y, __b.x, __b.y};                                     \
    }                                                                          \
  };
__WL_NARROW_FLOATS(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3,
                   unsigned short, unsigned, __NV_E4M3)
__WL_NARROW_FLOATS(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2,
                   unsigned short, unsigned, __NV_E5M2)
__WL_NARROW_FLOATS(__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0,
                   unsigned short, unsigned, 2)
