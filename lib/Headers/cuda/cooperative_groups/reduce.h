// Reductions over a tile or a coalesced group.
#pragma once
#include <cooperative_groups.h>

namespace cooperative_groups {
#define __WL_FUNCTOR(name, expression)                                         \
  template <class _T> struct name {                                            \
    __WL_D _T operator()(_T __a, _T __b) const { return expression; }          \
  };
__WL_FUNCTOR(plus, __a + __b)
__WL_FUNCTOR(less, __b < __a ? __b : __a)
__WL_FUNCTOR(greater, __a < __b ? __b : __a)
__WL_FUNCTOR(bit_and, __a &__b)
__WL_FUNCTOR(bit_or, __a | __b)
__WL_FUNCTOR(bit_xor, __a ^ __b)

namespace __detail {
template <unsigned _Step, class _G, class _T, class _Op>
__WL_D _T __butterfly(const _G &__g, _T __v, _Op &__op) {
  if constexpr (_Step == 0)
    return __v;
  else
    return __butterfly<_Step / 2, _G, _T>(
        __g, __op(__v, __g.shfl_xor(__v, _Step)), __op);
}
template <class _G, class _T, class _Op>
__WL_D _T __prefix(const _G &__g, _T __v, _Op &__op) {
#pragma unroll
  for (unsigned __step = 1; __step < __g.size(); __step *= 2) {
    _T __below = __g.shfl_up(__v, __step);
    if (__g.thread_rank() >= __step)
      __v = __op(__v, __below);
  }
  return __v;
}
template <class _T, class _Op>
using __result =
    __decay(decltype((*(__remove_reference_t(_Op) *)0)(*(_T *)0, *(_T *)0)));
} // namespace __detail

template <unsigned _Size, class _Parent, class _T, class _Op>
__WL_D __detail::__result<_T, _Op>
reduce(const thread_block_tile<_Size, _Parent> &__g, _T __v, _Op &&__op) {
  if constexpr (_Size > warpSize)
    return __detail::__across_warps(
        reduce(tiled_partition<warpSize>(__g), __v, __op));
  else
    return __detail::__butterfly<_Size / 2>(
        __g, (__detail::__result<_T, _Op>)__v, __op);
}
template <class _T, class _Op>
__WL_D __detail::__result<_T, _Op> reduce(const coalesced_group &__g, _T __v,
                                          _Op &&__op) {
  return __g.shfl(
      __detail::__prefix(__g, (__detail::__result<_T, _Op>)__v, __op),
      __g.size() - 1);
}

namespace __detail {
/// Applies an operator to a `cuda::atomic` or `atomic_ref`; gives the old
/// value.
#define __WL_UPDATE_WITH(functor, operation)                                   \
  template <class _A, class _T, class _U>                                      \
  __WL_D _T __update(_A &__to, _T __v, functor<_U>) {                          \
    return __to.operation(__v, {});                                            \
  }
__WL_UPDATE_WITH(plus, fetch_add)
__WL_UPDATE_WITH(less, fetch_min)
__WL_UPDATE_WITH(greater, fetch_max)
__WL_UPDATE_WITH(bit_and, fetch_and)
__WL_UPDATE_WITH(bit_or, fetch_or)
__WL_UPDATE_WITH(bit_xor, fetch_xor)
template <class _A, class _T, class _Op>
__WL_D _T __update(_A &__to, _T __v, _Op __op) {
  _T __old = __to.load({});
  while (!__to.compare_exchange_weak(__old, __op(__old, __v), {})) {
  }
  return __old;
}
template <class _A, class _T> __WL_D void __store(_A &__to, _T __v) {
  __to.store(__v, {});
}
template <class _U, class _T> __WL_D void __store(_U *__to, _T __v) {
  *__to = __v;
}
} // namespace __detail

template <class _G, class _A, class _T, class _Op>
__WL_D void reduce_update_async(const _G &__g, _A &&__to, _T __v, _Op &&__op) {
  auto __all = cooperative_groups::reduce(__g, __v, __op);
  if (__g.thread_rank() == 0)
    __detail::__update(__to, __all, __op);
}
template <class _G, class _A, class _T, class _Op>
__WL_D void reduce_store_async(const _G &__g, _A &&__to, _T __v, _Op &&__op) {
  auto __all = cooperative_groups::reduce(__g, __v, __op);
  if (__g.thread_rank() == 0)
    __detail::__store(__to, __all);
}
} // namespace cooperative_groups
