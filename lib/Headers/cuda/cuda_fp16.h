// Half precision: __half and __half2.
#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#include "warplint/std_traits.h"
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#define __WL_ONE __half
#define __WL_TWO __half2
#define __WL_RAW1 __half_raw
#define __WL_RAW2 __half2_raw
#define __WL_NATIVE _Float16
#define __WL_PTX "f16"
#define __WL_NAME(pre, post) pre##half##post
#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define __WL_NO_CONVERSIONS
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define __WL_NO_OPERATORS1
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define __WL_NO_OPERATORS2
#endif
#include "warplint/float16.inc"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

__WL_HD __half2 __half2half2(__half __a) { return __half2::__of(__a.__value); }

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
