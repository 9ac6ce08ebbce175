// The C library as nvcc provides it: the host's declarations, and the few
// functions that device code may call.
#pragma once
#include "support.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

// Asks libstdc++ for the C headers themselves; its wrappers include <cmath>.
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
// glibc would declare each math function again for each of four _FloatN types.
#pragma push_macro("__HAVE_FLOAT32")
#pragma push_macro("__HAVE_FLOAT64")
#pragma push_macro("__HAVE_FLOAT32X")
#pragma push_macro("__HAVE_FLOAT64X")
#undef __HAVE_FLOAT32
#undef __HAVE_FLOAT64
#undef __HAVE_FLOAT32X
#undef __HAVE_FLOAT64X
#include <math.h>
#pragma pop_macro("__HAVE_FLOAT32")
#pragma pop_macro("__HAVE_FLOAT64")
#pragma pop_macro("__HAVE_FLOAT32X")
#pragma pop_macro("__HAVE_FLOAT64X")
#undef _GLIBCXX_INCLUDE_NEXT_C_HEADERS

extern "C" {
__device__ int printf(const char *, ...);
__device__ int vprintf(const char *, const char *);
__device__ __attribute__((nothrow, malloc)) void *malloc(size_t);
__device__ __attribute__((nothrow)) void free(void *);
__device__ void *__nv_aligned_device_malloc(size_t, size_t);
__device__ __attribute__((noreturn)) void
__assertfail(const char *, const char *, unsigned, const char *, size_t);
}

static __WL_D __attribute__((noreturn)) void
__assert_fail(const char *__text, const char *__file, unsigned __line,
              const char *__function) {
  __assertfail(__text, __file, __line, __function, 1);
}
static __WL_D void *memcpy(void *__to, const void *__from, size_t __n) {
  return __builtin_memcpy(__to, __from, __n);
}
static __WL_D void *memset(void *__to, int __byte, size_t __n) {
  return __builtin_memset(__to, __byte, __n);
}
static __WL_D clock_t clock() { return __nvvm_read_ptx_sreg_clock(); }
static __WL_D long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }

// Clang's wrapper around <new> supplies the device's operator new.
#if __has_include(<bits/move.h>)
#include <new>
#endif

namespace std {
using ::clock;
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
using ::ptrdiff_t;
using ::size_t;

template <class _T, class... __None>
constexpr const _T &min(const _T &__a, const _T &__b, __None...) {
  return __b < __a ? __b : __a;
}
template <class _T, class... __None>
constexpr const _T &max(const _T &__a, const _T &__b, __None...) {
  return __a < __b ? __b : __a;
}
} // namespace std
