// The prelude for an installed CUDA toolkit: Clang's own wrapper around it, and
// what nvcc provides beyond that.
#pragma once

#include <cuda.h>

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif
#if defined(__CUDA_ARCH__) && !defined(__CUDA_ARCH_LIST__)
#define __CUDA_ARCH_LIST__ __CUDA_ARCH__
#endif

// The wrapper sets this itself, around the headers that need it. It leaves it
// empty, where nvcc's is 1.
#undef __CUDACC__
#include <__clang_cuda_runtime_wrapper.h>
#undef __CUDACC__
#define __CUDACC__ 1

// Cooperative groups have clusters only under nvcc, unless told otherwise.
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

// nvcc makes these visible in every file.
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

extern "C" __device__ void *__nv_aligned_device_malloc(size_t, size_t);

// Clang knows `managed` only in HIP. Managed memory is global memory.
#undef __managed__
#define __managed__ __attribute__((device))

// The launch of a kernel with `__block_size__` need give no block.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3 = 1, size_t, void *);

#include "../cuda/warplint/cache_hints.h"
#include "../cuda/warplint/dialect.h"
#include "../cuda/warplint/kernel_attributes.h"
#include "../cuda/warplint/scoped_atomics.h"

#define __WL_MIN_MAX_TARGET __host__ inline
#include "../cuda/warplint/min_max.h"

#include "../cuda/warplint/float_pairs.h"
#include "../cuda/warplint/wide_atomics.h"
