// 6-bit floating-point storage types. Each value takes a byte.
#pragma once
#define __CUDA_FP6_H__
#define __CUDA_FP6_TYPES_EXIST__
#include "cuda_fp8.h"

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned __nv_fp6x4_storage_t;
enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };
__WL_NARROW_CONVERSIONS(fp6, 4, __nv_fp6_interpretation_t __format,
                        cudaRoundMode)
__WL_NARROW_FLOATS(__nv_fp6_e2m3, __nv_fp6x2_e2m3, __nv_fp6x4_e2m3,
                   unsigned short, unsigned, 4)
__WL_NARROW_FLOATS(__nv_fp6_e3m2, __nv_fp6x2_e3m2, __nv_fp6x4_e3m2,
                   unsigned short, unsigned, 5)
