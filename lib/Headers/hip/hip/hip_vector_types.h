// Unlike CUDA's, HIP's vector types have arithmetic.
#pragma once
#include <warplint_cuda.h>

namespace __warplint {
/// The component type of `_V`, if it has the form of a built-in vector.
template <class _V>
using __component =
    __if<__is_aggregate(_V) && __is_arithmetic(decltype(_V::x)) &&
             sizeof(_V) <= 4 * sizeof(_V::x),
         decltype(_V::x)>;

template <class _V, class _T> __WL_HD _V __splat(_T __v) {
  _T __all[] = {__v, __v, __v, __v};
  return __pun<_V>(__all);
}
} // namespace __warplint

#define __WL_VECTOR_OPERATOR(op)                                               \
  template <class _V, class _T = __warplint::__component<_V>>                  \
  __WL_HD _V operator op(_V __a, _V __b) {                                     \
    constexpr int __n = sizeof(_V) / sizeof(_T);                               \
    __a.x = __a.x op __b.x;                                                    \
    if constexpr (__n > 1)                                                     \
      __a.y = __a.y op __b.y;                                                  \
    if constexpr (__n > 2)                                                     \
      __a.z = __a.z op __b.z;                                                  \
    if constexpr (__n > 3)                                                     \
      __a.w = __a.w op __b.w;                                                  \
    return __a;                                                                \
  }                                                                            \
  template <class _V>                                                          \
  __WL_HD _V operator op(_V __a, __warplint::__component<_V> __b) {            \
    return __a op __warplint::__splat<_V>(__b);                                \
  }                                                                            \
  template <class _V>                                                          \
  __WL_HD _V operator op(__warplint::__component<_V> __a, _V __b) {            \
    return __warplint::__splat<_V>(__a) op __b;                                \
  }                                                                            \
  template <class _V, class _B, class = __warplint::__component<_V>>           \
  __WL_HD _V &operator op## = (_V & __a, _B __b) {                             \
    return __a = __a op __b;                                                   \
  }
__WL_VECTOR_OPERATOR(+)
__WL_VECTOR_OPERATOR(-)
__WL_VECTOR_OPERATOR(*)
__WL_VECTOR_OPERATOR(/)
template <class _V, class = __warplint::__component<_V>>
__WL_HD _V operator-(_V __a) {
  return __warplint::__component<_V>() - __a;
}
