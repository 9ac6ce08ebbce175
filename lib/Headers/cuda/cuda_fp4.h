// 4-bit floating-point storage types.
#pragma once
#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__
#include "cuda_fp6.h"

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;
enum __nv_fp4_interpretation_t { __NV_E2M1 };
__WL_NARROW_CONVERSIONS(fp4, 3, __nv_fp4_interpretation_t __format,
                        cudaRoundMode)
__WL_NARROW_FLOATS(__nv_fp4_e2m1, __nv_fp4x2_e2m1, __nv_fp4x4_e2m1,
                   unsigned char, unsigned short, 3)
