// HIP's kernel language. HIP is parsed as CUDA, so this is only what differs.
#pragma once
#include "hip_runtime_api.h"
#include "hip_vector_types.h"
#include "warplint_device.h"

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_PLATFORM_AMD__ 1
#endif
#define __HIP_DEVICE_COMPILE__ 1
#define __AMDGCN_WAVEFRONT_SIZE __WARPLINT_WARP_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ __WARPLINT_WARP_SIZE__
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 4
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60400000

#ifdef HIP_TEMPLATE_KERNEL_LAUNCH
template <class... _A, class _F = void (*)(_A...)>
void hipLaunchKernelGGL(_F, dim3, dim3, size_t, hipStream_t, _A...) {}
#else
#define hipLaunchKernelGGL(kernel, ...) __WL_LAUNCH((kernel), __VA_ARGS__)
#endif
#define hipExtLaunchKernelGGL(kernel, grid, block, shared, stream, start,      \
                              stop, flags, ...)                                \
  __WL_LAUNCH((kernel), grid, block, shared, stream, __VA_ARGS__)
// The parentheses keep a name's commas from parting the arguments.
#define __WL_LAUNCH(kernel, grid, block, shared, stream, ...)                  \
  __WL_UNWRAP kernel<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__)
#define __WL_UNWRAP(...) __VA_ARGS__
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(T, name) extern __shared__ T name[];

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)

// The commonest of AMD's builtins, for NVIDIA's targets.
#ifndef __WARPLINT_AMDGCN__
#define __builtin_amdgcn_s_barrier()                                           \
  ({ asm volatile("bar.sync 0;" ::: "memory"); })
#define __builtin_amdgcn_wave_barrier() __syncwarp()
#define __builtin_amdgcn_sched_barrier(mask) ((void)0)
#define __builtin_amdgcn_wavefrontsize() __WARPLINT_WARP_SIZE__
#define __builtin_amdgcn_readlane(value, lane) __shfl(value, lane)
#define __builtin_amdgcn_readfirstlane(value)                                  \
  __shfl(value, __ffsll(__activemask()) - 1)
#define __builtin_amdgcn_ds_bpermute(byte, value) __shfl(value, (byte) / 4)
#endif
