// CUDA's keywords, as Clang attributes.
#pragma once

#include "kernel_attributes.h"

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// Clang knows `managed` only in HIP. Managed memory is global memory.
#define __managed__ __attribute__((device))
#define __grid_constant__ __attribute__((grid_constant))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
// It limits a function that is not inlined.
#define __local_maxnreg__(n)
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __device_builtin__
#define CUDARTAPI
#define CUDART_CB
#define CUDAAPI
#define CUDA_CB

// Code tests these to learn whether the runtime's declarations are present.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

// CCCL would otherwise need the whole of NVTX, to mark its host functions.
#define CCCL_DISABLE_NVTX

#ifndef __WARPLINT_WARP_SIZE__
#define __WARPLINT_WARP_SIZE__ 32
#endif
