// Undocumented names that nvcc declares for documented functions. HIP has none
// of them.
#pragma once
#include "atomics.h"
#include "math_intrinsics.h"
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

// Atomics with their type in their name.
#define __WL_TYPED_ATOMIC(type, op)                                            \
  template <class _T, class... _V>                                             \
  __WL_D _T __##type##Atomic##op(_T *__p, _V... __v) {                         \
    return atomic##op(__p, __v...);                                            \
  }
#define __WL_IN_EACH_SCOPE(type, op)                                           \
  __WL_TYPED_ATOMIC(type, op)                                                  \
  __WL_TYPED_ATOMIC(type, op##_block)                                          \
  __WL_TYPED_ATOMIC(type, op##_system)
#define __WL_BITWISE_ATOMICS(type)                                             \
  __WL_IN_EACH_SCOPE(type, And)                                                \
  __WL_IN_EACH_SCOPE(type, Or)                                                 \
  __WL_IN_EACH_SCOPE(type, Xor)
#define __WL_TYPED_ATOMICS(type)                                               \
  __WL_BITWISE_ATOMICS(type)                                                   \
  __WL_IN_EACH_SCOPE(type, Add)                                                \
  __WL_IN_EACH_SCOPE(type, Exch)                                               \
  __WL_IN_EACH_SCOPE(type, Min)                                                \
  __WL_IN_EACH_SCOPE(type, Max)                                                \
  __WL_IN_EACH_SCOPE(type, CAS)
__WL_TYPED_ATOMICS(i)
__WL_TYPED_ATOMICS(u)
__WL_TYPED_ATOMICS(ull)
__WL_BITWISE_ATOMICS(ll)
__WL_IN_EACH_SCOPE(ill, Min)
__WL_IN_EACH_SCOPE(ill, Max)
__WL_IN_EACH_SCOPE(u, Inc)
__WL_IN_EACH_SCOPE(u, Dec)
__WL_IN_EACH_SCOPE(f, Exch)
__WL_IN_EACH_SCOPE(f, Add)
__WL_IN_EACH_SCOPE(f2, Add)
__WL_IN_EACH_SCOPE(f4, Add)
__WL_IN_EACH_SCOPE(d, Add)
__WL_TYPED_ATOMIC(us, CAS)

#ifndef __WARPLINT_AMDGCN__
#define __WL_COUNTER(n)                                                        \
  __WL_D int __pm##n() { return __nvvm_read_ptx_sreg_pm##n(); }
__WL_COUNTER(0)
__WL_COUNTER(1)
__WL_COUNTER(2)
__WL_COUNTER(3)
#endif
