// ATen's grid-stride loop.
#pragma once
#include "indexing.h"

#define CUDA_KERNEL_LOOP_TYPE(i, count, Index)                                 \
  int64_t warplint_##i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;       \
  for (Index i = warplint_##i; warplint_##i < (count);                         \
       i = warplint_##i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, count) CUDA_KERNEL_LOOP_TYPE(i, count, int)
