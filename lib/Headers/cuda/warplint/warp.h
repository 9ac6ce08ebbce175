// Warp votes, shuffles, matches and reductions.
#pragma once
#include "threads.h"

/// A set of lanes. HIP's has 64 bits whatever the size of a wave.
#ifdef __HIPCC__
typedef unsigned long long __warplint_lanes;
#else
typedef unsigned __warplint_lanes;
#endif

__WL_D void __syncwarp(__warplint_lanes __mask = ~__warplint_lanes()) {
  __nvvm_bar_warp_sync(__mask);
}
__WL_D __warplint_lanes __activemask() { return __nvvm_activemask(); }
__WL_D __warplint_lanes __ballot_sync(__warplint_lanes __mask, int __p) {
  return __nvvm_vote_ballot_sync(__mask, __p);
}

#define __WL_VOTE(name)                                                        \
  __WL_D int __##name##_sync(__warplint_lanes __mask, int __p) {               \
    return __nvvm_vote_##name##_sync(__mask, __p);                             \
  }
__WL_VOTE(all)
__WL_VOTE(any)
__WL_VOTE(uni)

namespace __warplint {
__WL_D unsigned __lane_index() { return __nvvm_read_ptx_sreg_laneid(); }

// Not an enum: Clang takes long over each comparison of one.
using __shuffle_mode = int;
constexpr __shuffle_mode __idx = 0, __up = 1, __down = 2, __bfly = 3;

template <__shuffle_mode _Mode>
__WL_D int __shuffle32(__warplint_lanes __mask, int __v, int __lane,
                       int __width) {
  // shfl's last operand: the segment mask above the clamp (PTX ISA, shfl.sync).
  int __c = (warpSize - __width) << 8 | (_Mode == __up ? 0 : warpSize - 1);
  if constexpr (_Mode == __idx)
    return __nvvm_shfl_sync_idx_i32(__mask, __v, __lane, __c);
  else if constexpr (_Mode == __up)
    return __nvvm_shfl_sync_up_i32(__mask, __v, __lane, __c);
  else if constexpr (_Mode == __down)
    return __nvvm_shfl_sync_down_i32(__mask, __v, __lane, __c);
  else
    return __nvvm_shfl_sync_bfly_i32(__mask, __v, __lane, __c);
}

template <__shuffle_mode _Mode, int _Count>
__WL_D void __shuffle_words(__warplint_lanes __mask, int *__words, int __lane,
                            int __width) {
  *__words = __shuffle32<_Mode>(__mask, *__words, __lane, __width);
  if constexpr (_Count > 1)
    __shuffle_words<_Mode, _Count - 1>(__mask, __words + 1, __lane, __width);
}

/// Shuffles a value of any size, one word at a time and without a loop.
template <__shuffle_mode _Mode, class _T>
__WL_D _T __shuffle(__warplint_lanes __mask, _T __v, int __lane, int __width) {
  if constexpr (sizeof(_T) <= 4) {
    int __w = 0;
    __builtin_memcpy(&__w, (void *)&__v, sizeof(_T));
    return __pun<_T>(__shuffle32<_Mode>(__mask, __w, __lane, __width));
  } else if constexpr (sizeof(_T) == 8) {
    __u64 __w = __pun<__u64>(__v);
    __u64 __low = __shuffle<_Mode, __u32>(__mask, __w, __lane, __width);
    __u64 __high = __shuffle<_Mode, __u32>(__mask, __w >> 32, __lane, __width);
    return __pun<_T>(__high << 32 | __low);
  } else {
    int __words[(sizeof(_T) + 3) / 4] = {};
    __builtin_memcpy(__words, (void *)&__v, sizeof(_T));
    __shuffle_words<_Mode, sizeof(__words) / 4>(__mask, __words, __lane,
                                                __width);
    __builtin_memcpy((void *)&__v, __words, sizeof(_T));
    return __v;
  }
}
} // namespace __warplint

// Plain overloads, so that an argument converts as it does under nvcc. They
// `cast` to `Bits` and back, so that every file makes few instantiations.
#define __WL_SHUFFLE(name, mode, Lane, T, Bits, cast)                          \
  __WL_D T name(__warplint_lanes __mask, T __v, Lane __lane,                   \
                int __width = warpSize) {                                      \
    return cast(T, __warplint::__shuffle<__warplint::mode>(                    \
                       __mask, cast(Bits, __v), __lane, __width));             \
  }
#define __WL_SHUFFLES_AS(...)                                                  \
  __WL_SHUFFLE(__shfl_sync, __idx, int, __VA_ARGS__)                           \
  __WL_SHUFFLE(__shfl_up_sync, __up, unsigned, __VA_ARGS__)                    \
  __WL_SHUFFLE(__shfl_down_sync, __down, unsigned, __VA_ARGS__)                \
  __WL_SHUFFLE(__shfl_xor_sync, __bfly, int, __VA_ARGS__)
#define __WL_AS_IT_IS(T, v) v
#define __WL_SHUFFLES(T) __WL_SHUFFLES_AS(T, T, __WL_AS_IT_IS)
__WL_SHUFFLES(unsigned)
__WL_SHUFFLES(unsigned long long)
__WL_SHUFFLES_AS(int, unsigned, __builtin_bit_cast)
__WL_SHUFFLES_AS(float, unsigned, __builtin_bit_cast)
__WL_SHUFFLES_AS(long, unsigned long long, __builtin_bit_cast)
__WL_SHUFFLES_AS(unsigned long, unsigned long long, __builtin_bit_cast)
__WL_SHUFFLES_AS(long long, unsigned long long, __builtin_bit_cast)
__WL_SHUFFLES_AS(double, unsigned long long, __builtin_bit_cast)

// The mask-less forms of CUDA 8 and of HIP.
#define __WL_MASKLESS_SHUFFLE(name)                                            \
  template <class _T, class... __None>                                         \
  __WL_D auto name(_T __v, int __lane, int __width = warpSize, __None...)      \
      -> decltype(name##_sync(0, __v, 0)) {                                    \
    return name##_sync(__activemask(), __v, __lane, __width);                  \
  }
__WL_MASKLESS_SHUFFLE(__shfl)
__WL_MASKLESS_SHUFFLE(__shfl_up)
__WL_MASKLESS_SHUFFLE(__shfl_down)
__WL_MASKLESS_SHUFFLE(__shfl_xor)
__WL_D int __all(int __p) { return __all_sync(__activemask(), __p); }
__WL_D int __any(int __p) { return __any_sync(__activemask(), __p); }
__WL_D __warplint_lanes __ballot(int __p) {
  return __ballot_sync(__activemask(), __p);
}

template <class _T>
__WL_D unsigned __match_any_sync(__warplint_lanes __mask, _T __v) {
  auto __wide = +__v;
  if constexpr (sizeof(__wide) == 4)
    return __nvvm_match_any_sync_i32(__mask, __warplint::__pun<int>(__wide));
  else
    return __nvvm_match_any_sync_i64(__mask, __warplint::__pun<long>(__wide));
}
template <class _T>
__WL_D unsigned __match_all_sync(__warplint_lanes __mask, _T __v, int *__same) {
  auto __wide = +__v;
  if constexpr (sizeof(__wide) == 4)
    return __nvvm_match_all_sync_i32p(__mask, __warplint::__pun<int>(__wide),
                                      __same);
  else
    return __nvvm_match_all_sync_i64p(__mask, __warplint::__pun<long>(__wide),
                                      __same);
}

#define __WL_REDUX(T, name, op)                                                \
  __WL_D T __reduce_##name##_sync(__warplint_lanes __mask, T __v) {            \
    return __nvvm_redux_sync_##op(__v, __mask);                                \
  }
__WL_REDUX(int, add, add)
__WL_REDUX(int, min, min)
__WL_REDUX(int, max, max)
__WL_REDUX(unsigned, add, add)
__WL_REDUX(unsigned, min, umin)
__WL_REDUX(unsigned, max, umax)
__WL_REDUX(unsigned, and, and)
__WL_REDUX(unsigned, or, or)
__WL_REDUX(unsigned, xor, xor)
