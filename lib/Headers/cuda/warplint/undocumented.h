// Undocumented names that nvcc declares for documented functions. HIP has none
// of them.
#pragma once
#include "atomics.h"
#include "runtime_types.h"
#include "warp.h"

#define __WL_OTHER_NAME(R, name, function, T)                                  \
  template <class... __None> __WL_D R name(T __a, __None...) {                 \
    return function(__a);                                                      \
  }
__WL_OTHER_NAME(bool, all, __all, bool)
__WL_OTHER_NAME(bool, any, __any, bool)
__WL_OTHER_NAME(unsigned, ballot, __ballot, bool)
__WL_OTHER_NAME(bool, syncthreads_and, __syncthreads_and, bool)
__WL_OTHER_NAME(bool, syncthreads_or, __syncthreads_or, bool)
__WL_OTHER_NAME(int, syncthreads_count, __syncthreads_count, bool)
template <class = void> __WL_D double fdivide(double __a, double __b) {
  return __a / __b;
}

// The rounding mode as an argument.
#define __WL_BY_MODE(R, name, usual, ...)                                      \
  __WL_PURE R name(__VA_ARGS__, cudaRoundMode = cudaRound##usual)              \
      __WL_NV(name##_by_mode);
__WL_BY_MODE(double, dadd, Nearest, double, double)
__WL_BY_MODE(double, dsub, Nearest, double, double)
__WL_BY_MODE(double, dmul, Nearest, double, double)
__WL_PURE double fma(double, double, double, cudaRoundMode)
    __WL_NV(fma_by_mode);
__WL_BY_MODE(double, float2double, Nearest, float)
#define __WL_CONVERT_BY_MODE(name, T)                                          \
  __WL_BY_MODE(double, name##2double, Nearest, T)                              \
  __WL_BY_MODE(T, double2##name, Zero, double)
__WL_CONVERT_BY_MODE(int, int)
__WL_CONVERT_BY_MODE(uint, unsigned)
__WL_CONVERT_BY_MODE(ll, long long)
__WL_CONVERT_BY_MODE(ull, unsigned long long)

#ifndef __WARPLINT_AMDGCN__
#define __WL_COUNTER(n)                                                        \
  __WL_D int __pm##n() { return __nvvm_read_ptx_sreg_pm##n(); }
__WL_COUNTER(0)
__WL_COUNTER(1)
__WL_COUNTER(2)
__WL_COUNTER(3)
#endif

// Atomics with their type in their name. Macros cost a file next to nothing.
#define __iAtomicAdd atomicAdd
#define __iAtomicAdd_block atomicAdd_block
#define __iAtomicAdd_system atomicAdd_system
#define __iAtomicExch atomicExch
#define __iAtomicExch_block atomicExch_block
#define __iAtomicExch_system atomicExch_system
#define __iAtomicMin atomicMin
#define __iAtomicMin_block atomicMin_block
#define __iAtomicMin_system atomicMin_system
#define __iAtomicMax atomicMax
#define __iAtomicMax_block atomicMax_block
#define __iAtomicMax_system atomicMax_system
#define __iAtomicAnd atomicAnd
#define __iAtomicAnd_block atomicAnd_block
#define __iAtomicAnd_system atomicAnd_system
#define __iAtomicOr atomicOr
#define __iAtomicOr_block atomicOr_block
#define __iAtomicOr_system atomicOr_system
#define __iAtomicXor atomicXor
#define __iAtomicXor_block atomicXor_block
#define __iAtomicXor_system atomicXor_system
#define __iAtomicCAS atomicCAS
#define __iAtomicCAS_block atomicCAS_block
#define __iAtomicCAS_system atomicCAS_system
#define __uAtomicAdd atomicAdd
#define __uAtomicAdd_block atomicAdd_block
#define __uAtomicAdd_system atomicAdd_system
#define __uAtomicExch atomicExch
#define __uAtomicExch_block atomicExch_block
#define __uAtomicExch_system atomicExch_system
#define __uAtomicMin atomicMin
#define __uAtomicMin_block atomicMin_block
#define __uAtomicMin_system atomicMin_system
#define __uAtomicMax atomicMax
#define __uAtomicMax_block atomicMax_block
#define __uAtomicMax_system atomicMax_system
#define __uAtomicAnd atomicAnd
#define __uAtomicAnd_block atomicAnd_block
#define __uAtomicAnd_system atomicAnd_system
#define __uAtomicOr atomicOr
#define __uAtomicOr_block atomicOr_block
#define __uAtomicOr_system atomicOr_system
#define __uAtomicXor atomicXor
#define __uAtomicXor_block atomicXor_block
#define __uAtomicXor_system atomicXor_system
#define __uAtomicCAS atomicCAS
#define __uAtomicCAS_block atomicCAS_block
#define __uAtomicCAS_system atomicCAS_system
#define __uAtomicInc atomicInc
#define __uAtomicInc_block atomicInc_block
#define __uAtomicInc_system atomicInc_system
#define __uAtomicDec atomicDec
#define __uAtomicDec_block atomicDec_block
#define __uAtomicDec_system atomicDec_system
#define __ullAtomicAdd atomicAdd
#define __ullAtomicAdd_block atomicAdd_block
#define __ullAtomicAdd_system atomicAdd_system
#define __ullAtomicExch atomicExch
#define __ullAtomicExch_block atomicExch_block
#define __ullAtomicExch_system atomicExch_system
#define __ullAtomicMin atomicMin
#define __ullAtomicMin_block atomicMin_block
#define __ullAtomicMin_system atomicMin_system
#define __ullAtomicMax atomicMax
#define __ullAtomicMax_block atomicMax_block
#define __ullAtomicMax_system atomicMax_system
#define __ullAtomicAnd atomicAnd
#define __ullAtomicAnd_block atomicAnd_block
#define __ullAtomicAnd_system atomicAnd_system
#define __ullAtomicOr atomicOr
#define __ullAtomicOr_block atomicOr_block
#define __ullAtomicOr_system atomicOr_system
#define __ullAtomicXor atomicXor
#define __ullAtomicXor_block atomicXor_block
#define __ullAtomicXor_system atomicXor_system
#define __ullAtomicCAS atomicCAS
#define __ullAtomicCAS_block atomicCAS_block
#define __ullAtomicCAS_system atomicCAS_system
#define __llAtomicAnd atomicAnd
#define __llAtomicAnd_block atomicAnd_block
#define __llAtomicAnd_system atomicAnd_system
#define __llAtomicOr atomicOr
#define __llAtomicOr_block atomicOr_block
#define __llAtomicOr_system atomicOr_system
#define __llAtomicXor atomicXor
#define __llAtomicXor_block atomicXor_block
#define __llAtomicXor_system atomicXor_system
#define __illAtomicMin atomicMin
#define __illAtomicMin_block atomicMin_block
#define __illAtomicMin_system atomicMin_system
#define __illAtomicMax atomicMax
#define __illAtomicMax_block atomicMax_block
#define __illAtomicMax_system atomicMax_system
#define __fAtomicAdd atomicAdd
#define __fAtomicAdd_block atomicAdd_block
#define __fAtomicAdd_system atomicAdd_system
#define __fAtomicExch atomicExch
#define __fAtomicExch_block atomicExch_block
#define __fAtomicExch_system atomicExch_system
#define __f2AtomicAdd atomicAdd
#define __f2AtomicAdd_block atomicAdd_block
#define __f2AtomicAdd_system atomicAdd_system
#define __f4AtomicAdd atomicAdd
#define __f4AtomicAdd_block atomicAdd_block
#define __f4AtomicAdd_system atomicAdd_system
#define __dAtomicAdd atomicAdd
#define __dAtomicAdd_block atomicAdd_block
#define __dAtomicAdd_system atomicAdd_system
#define __usAtomicCAS atomicCAS
