// Prefix sums over a tile or a coalesced group.
#pragma once
#include <cooperative_groups/reduce.h>

namespace cooperative_groups {
namespace __detail {
/// The part of a group that lies in this thread's warp.
template <class _G> __WL_D const _G &__in_warp(const _G &__g) { return __g; }
template <unsigned _Size, class _Parent>
__WL_D auto __in_warp(const thread_block_tile<_Size, _Parent> &__g) {
  return tiled_partition<(_Size < warpSize ? _Size : warpSize)>(__g);
}
/// Adds what the earlier warps of a wide tile have summed.
template <class _G, class _T, class _Op>
__WL_D _T __after_earlier(const _G &, _T __v, _Op &) {
  return __v;
}
template <unsigned _Size, class _Parent, class _T, class _Op>
__WL_D _T __after_earlier(const thread_block_tile<_Size, _Parent> &, _T __v,
                          _Op &__op) {
  if constexpr (_Size > warpSize)
    return __op(__across_warps(__v), __v);
  return __v;
}
} // namespace __detail

template <class _G, class _T, class _Op = plus<_T>>
__WL_D _T inclusive_scan(const _G &__g, _T __v, _Op __op = {}) {
  return __detail::__after_earlier(
      __g, __detail::__prefix(__detail::__in_warp(__g), __v, __op), __op);
}
template <class _G, class _T, class _Op = plus<_T>>
__WL_D _T exclusive_scan(const _G &__g, _T __v, _Op __op = {}) {
  const auto &__own = __detail::__in_warp(__g);
  _T __below = __own.shfl_up(__detail::__prefix(__own, __v, __op), 1);
  return __detail::__after_earlier(
      __g, __own.thread_rank() == 0 ? _T{} : __below, __op);
}

namespace __detail {
/// Has the last thread add the group's total to `__to`; all get the old value.
template <class _G, class _A, class _T, class _Op>
__WL_D _T __claim(const _G &__g, _A &__to, _T __inclusive, _Op &__op) {
  _T __old{};
  if (__g.thread_rank() == __g.size() - 1)
    __old = __update(__to, __inclusive, __op);
  return __g.shfl(__old, __g.size() - 1);
}
} // namespace __detail

template <class _G, class _A, class _T, class _Op = plus<_T>>
__WL_D _T inclusive_scan_update(const _G &__g, _A &&__to, _T __v,
                                _Op __op = {}) {
  _T __sum = inclusive_scan(__g, __v, __op);
  return __op(__detail::__claim(__g, __to, __sum, __op), __sum);
}
template <class _G, class _A, class _T, class _Op = plus<_T>>
__WL_D _T exclusive_scan_update(const _G &__g, _A &&__to, _T __v,
                                _Op __op = {}) {
  _T __below = exclusive_scan(__g, __v, __op);
  bool __is_first = __g.thread_rank() == 0;
  _T __old =
      __detail::__claim(__g, __to, __is_first ? __v : __op(__below, __v), __op);
  return __is_first ? __old : __op(__old, __below);
}
} // namespace cooperative_groups
