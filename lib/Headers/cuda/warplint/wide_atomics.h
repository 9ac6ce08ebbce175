// The atomics of sm_90 on vectors and on 16-byte objects. The toolkit's prelude
// includes this too.
#pragma once
#include "support.h"

// Clang's atomic builtins take no vectors.
template <class = void> __WL_D float2 atomicAdd(float2 *__p, float2 __v) {
  float2 __r;
  __asm__ volatile("atom.global.add.v2.f32 {%0, %1}, [%2], {%3, %4};"
                   : "=f"(__r.x), "=f"(__r.y)
                   : "l"(__p), "f"(__v.x), "f"(__v.y)
                   : "memory");
  return __r;
}
template <class = void> __WL_D float4 atomicAdd(float4 *__p, float4 __v) {
  float4 __r;
  __asm__ volatile(
      "atom.global.add.v4.f32 {%0, %1, %2, %3}, [%4], {%5, %6, %7, %8};"
      : "=f"(__r.x), "=f"(__r.y), "=f"(__r.z), "=f"(__r.w)
      : "l"(__p), "f"(__v.x), "f"(__v.y), "f"(__v.z), "f"(__v.w)
      : "memory");
  return __r;
}

namespace __warplint {
typedef unsigned __int128 __u128;
template <class _T>
using __if_128_bits =
    __if<sizeof(_T) == 16 && alignof(_T) >= 16 && __is_trivially_copyable(_T),
         _T>;
} // namespace __warplint

template <class _T, class... __None>
__WL_D __warplint::__if_128_bits<_T> atomicCAS(_T *__p, _T __expected, _T __v,
                                               __None...) {
  using namespace __warplint;
  return __builtin_bit_cast(
      _T, __sync_val_compare_and_swap((__u128 *)__p,
                                      __builtin_bit_cast(__u128, __expected),
                                      __builtin_bit_cast(__u128, __v)));
}
template <class _T, class... __None>
__WL_D __warplint::__if_128_bits<_T> atomicExch(_T *__p, _T __v, __None...) {
  using namespace __warplint;
  return __builtin_bit_cast(
      _T, __sync_swap((__u128 *)__p, __builtin_bit_cast(__u128, __v)));
}
