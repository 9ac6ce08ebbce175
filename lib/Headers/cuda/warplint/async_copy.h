// Asynchronous copies from global to shared memory, shared by the pipeline,
// barrier and cooperative-groups interfaces.
#pragma once
#include "threads.h"

#if __CUDA_ARCH__ >= 800
#define __WL_IF_ASYNC(...) __asm__ volatile(__VA_ARGS__ : "memory")
#else
#define __WL_IF_ASYNC(...)
#endif

namespace __warplint {
template <int _Bytes> __WL_D void __copy_piece(void *__to, const void *__from) {
#if __CUDA_ARCH__ >= 800
  unsigned __shared = __cvta_generic_to_shared(__to);
  if constexpr (_Bytes == 16)
    __WL_IF_ASYNC("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"(__shared),
                  "l"(__from));
  else if constexpr (_Bytes >= 4)
    __WL_IF_ASYNC("cp.async.ca.shared.global [%0], [%1], %2;" : : "r"(__shared),
                  "l"(__from), "n"(_Bytes));
  else
#endif
    *(__word<_Bytes> *)__to = *(const __word<_Bytes> *)__from;
}
/// Reads only the first `__read` bytes, and fills the rest with zeros. Before
/// sm_80 it is taken to read them all.
template <int _Bytes>
__WL_D void __copy_or_zero(void *__to, const void *__from, unsigned __read) {
#if __CUDA_ARCH__ >= 800
  unsigned __shared = __cvta_generic_to_shared(__to);
  if constexpr (_Bytes == 16)
    __WL_IF_ASYNC(
        "cp.async.cg.shared.global [%0], [%1], 16, %2;" : : "r"(__shared),
        "l"(__from), "r"(__read));
  else
    __WL_IF_ASYNC(
        "cp.async.ca.shared.global [%0], [%1], %2, %3;" : : "r"(__shared),
        "l"(__from), "n"(_Bytes), "r"(__read));
#else
  __copy_piece<_Bytes>(__to, __from);
#endif
}
__WL_D void __commit_copies() { __WL_IF_ASYNC("cp.async.commit_group;" : :); }
template <int _Pending> __WL_D void __await_copies() {
  __WL_IF_ASYNC("cp.async.wait_group %0;" : : "n"(_Pending));
}
/// The instruction takes a constant, so there is one for each count up to
/// `_Most`.
template <int _Most> __WL_D void __await_at_most(size_t __pending) {
  if constexpr (_Most > 0)
    if (__pending < _Most)
      return __await_at_most<_Most - 1>(__pending);
  __await_copies<_Most>();
}

/// The alignment that a copy's element type or its size type promises.
template <class _T, class _Size> struct __promised {
  static constexpr size_t value = alignof(__either<__is_void(_T), char, _T>);
};
template <class _T, template <size_t> class _Aligned, size_t _N>
struct __promised<_T, _Aligned<_N>> {
  static constexpr size_t value = _N;
};

/// Deals a copy out to `__threads` threads, in pieces as wide as is promised.
template <class _T, class _Size>
__WL_D void __copy(unsigned __rank, unsigned __threads, _T *__to,
                   const void *__from, _Size __bytes) {
  constexpr size_t __aligned = __promised<_T, _Size>::value;
  constexpr int __piece = __aligned < 16 ? __aligned : 16;
  for (size_t __i = __rank * __piece; __i < (size_t)__bytes;
       __i += __threads * __piece)
    __copy_piece<__piece>((char *)__to + __i, (const char *)__from + __i);
}
} // namespace __warplint
