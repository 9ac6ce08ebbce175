// Atomic functions. Each call is one atomic instruction in the IR.
#pragma once
#include "vectors.h"

#ifndef __WARPLINT_AMDGCN__
#include "wide_atomics.h"
#endif

#define __WL_ATOMIC(T, name, builtin)                                          \
  __WL_D T name(T *__p, T __v) { return builtin(__p, __v, __ATOMIC_RELAXED); }
#define __WL_INTEGER_ATOMICS(T)                                                \
  __WL_ATOMIC(T, atomicAdd, __atomic_fetch_add)                                \
  __WL_ATOMIC(T, atomicExch, __atomic_exchange_n)                              \
  __WL_ATOMIC(T, atomicMin, __atomic_fetch_min)                                \
  __WL_ATOMIC(T, atomicMax, __atomic_fetch_max)                                \
  __WL_ATOMIC(T, atomicAnd, __atomic_fetch_and)                                \
  __WL_ATOMIC(T, atomicOr, __atomic_fetch_or)                                  \
  __WL_ATOMIC(T, atomicXor, __atomic_fetch_xor)
__WL_INTEGER_ATOMICS(int)
__WL_INTEGER_ATOMICS(unsigned)
__WL_INTEGER_ATOMICS(unsigned long long)
__WL_ATOMIC(int, atomicSub, __atomic_fetch_sub)
__WL_ATOMIC(unsigned, atomicSub, __atomic_fetch_sub)
__WL_ATOMIC(long long, atomicMin, __atomic_fetch_min)
__WL_ATOMIC(long long, atomicMax, __atomic_fetch_max)
__WL_ATOMIC(long long, atomicAnd, __atomic_fetch_and)
__WL_ATOMIC(long long, atomicOr, __atomic_fetch_or)
__WL_ATOMIC(long long, atomicXor, __atomic_fetch_xor)

// Templates, because code for older GPUs defines these two itself.
template <class = void>
__WL_ATOMIC(float, atomicAdd, __atomic_fetch_add)
template <class = void>
__WL_ATOMIC(double, atomicAdd, __atomic_fetch_add)

__WL_D float atomicExch(float *__p, float __v) {
  return __builtin_bit_cast(
      float, atomicExch((int *)__p, __builtin_bit_cast(int, __v)));
}
__WL_D unsigned atomicInc(unsigned *__p, unsigned __limit) {
  return __nvvm_atom_inc_gen_ui(__p, __limit);
}
__WL_D unsigned atomicDec(unsigned *__p, unsigned __limit) {
  return __nvvm_atom_dec_gen_ui(__p, __limit);
}

#define __WL_CAS(T)                                                            \
  __WL_D T atomicCAS(T *__p, T __expected, T __v) {                            \
    return __sync_val_compare_and_swap(__p, __expected, __v);                  \
  }
__WL_CAS(int)
__WL_CAS(unsigned)
__WL_CAS(unsigned short)
__WL_CAS(unsigned long long)

// An atomic's scope changes none of the figures that we give.
#define __WL_SCOPED_ATOMIC(name, scope)                                        \
  template <class _T, class... _V> __WL_D _T name##scope(_T *__p, _V... __v) { \
    return name(__p, __v...);                                                  \
  }
#define __WL_SCOPED_ATOMICS(name)                                              \
  __WL_SCOPED_ATOMIC(name, _block)                                             \
  __WL_SCOPED_ATOMIC(name, _system)
__WL_SCOPED_ATOMICS(atomicAdd)
__WL_SCOPED_ATOMICS(atomicSub)
__WL_SCOPED_ATOMICS(atomicExch)
__WL_SCOPED_ATOMICS(atomicMin)
__WL_SCOPED_ATOMICS(atomicMax)
__WL_SCOPED_ATOMICS(atomicInc)
__WL_SCOPED_ATOMICS(atomicDec)
__WL_SCOPED_ATOMICS(atomicCAS)
__WL_SCOPED_ATOMICS(atomicAnd)
__WL_SCOPED_ATOMICS(atomicOr)
__WL_SCOPED_ATOMICS(atomicXor)
