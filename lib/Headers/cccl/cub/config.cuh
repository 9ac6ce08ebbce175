// Adds the names of CUB 2 that kernels still use and that CUB 3 has dropped.
// They come by a using-directive, so a project's own definitions hide them.
// -*- C++ -*-
#pragma once
#include_next <cub/config.cuh>

namespace __warplint::__cub2 {
#define __WL_CUB_OPERATOR(name, expression)                                    \
  struct name {                                                                \
    template <class _A, class _B>                                              \
    __WL_HD auto operator()(const _A &__a, const _B &__b) const {              \
      return expression;                                                       \
    }                                                                          \
  };
__WL_CUB_OPERATOR(Sum, __a + __b)
__WL_CUB_OPERATOR(Difference, __a - __b)
__WL_CUB_OPERATOR(Division, __a / __b)
__WL_CUB_OPERATOR(Max, __b > __a ? __b : __a)
__WL_CUB_OPERATOR(Min, __b < __a ? __b : __a)
__WL_CUB_OPERATOR(Equality, __a == __b)
__WL_CUB_OPERATOR(Inequality, __a != __b)

template <int _N> struct Int2Type {
  static constexpr int VALUE = _N;
};

#define __WL_CUB_REGISTER(name, reg)                                           \
  __WL_D unsigned name() { return __nvvm_read_ptx_sreg_##reg(); }
__WL_CUB_REGISTER(LaneId, laneid)
__WL_CUB_REGISTER(WarpId, warpid)
__WL_CUB_REGISTER(LaneMaskLt, lanemask_lt)
__WL_CUB_REGISTER(LaneMaskLe, lanemask_le)
__WL_CUB_REGISTER(LaneMaskGt, lanemask_gt)
__WL_CUB_REGISTER(LaneMaskGe, lanemask_ge)

__WL_D void CTA_SYNC() { __syncthreads(); }
__WL_D void WARP_SYNC(unsigned __mask) { __syncwarp(__mask); }
__WL_D int WARP_ANY(int __p, unsigned __mask) {
  return __any_sync(__mask, __p);
}
__WL_D int WARP_ALL(int __p, unsigned __mask) {
  return __all_sync(__mask, __p);
}
__WL_D int WARP_BALLOT(int __p, unsigned __mask) {
  return __ballot_sync(__mask, __p);
}
} // namespace __warplint::__cub2

CUB_NAMESPACE_BEGIN
using namespace ::__warplint::__cub2;
CUB_NAMESPACE_END

#ifndef CUB_MAX
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#endif
