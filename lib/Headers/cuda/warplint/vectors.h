// The built-in vector types and dim3. Alignments are those of the programming
// guide's table "Alignment Requirements".
#pragma once
#include "support.h"

// HIP's can be indexed.
#ifdef __HIPCC__
#define __WL_ELEMENTS(T)                                                       \
  __declspec(property(get = __element, put = __set)) T data[];                 \
  __WL_HD T __element(int __i) const { return (&x)[__i]; }                     \
  __WL_HD void __set(int __i, T __v) { (&x)[__i] = __v; }
#else
#define __WL_ELEMENTS(T)
#endif

#define __WL_VECTOR4(name, T, alignment)                                       \
  struct __align__(alignment) name {                                           \
    T x, y, z, w;                                                              \
    __WL_ELEMENTS(T)                                                           \
  };                                                                           \
  __WL_HD constexpr name make_##name(T __x, T __y, T __z, T __w) {             \
    return {__x, __y, __z, __w};                                               \
  }
#define __WL_VECTORS(name, T)                                                  \
  struct name##1 { T x; };                                                     \
  struct __align__(2 * sizeof(T)) name##2 {                                    \
    T x, y;                                                                    \
    __WL_ELEMENTS(T)                                                           \
  };                                                                           \
  struct name##3 {                                                             \
    T x, y, z;                                                                 \
    __WL_ELEMENTS(T)                                                           \
  };                                                                           \
  __WL_HD constexpr name##1 make_##name##1(T __x) { return {__x}; }            \
  __WL_HD constexpr name##2 make_##name##2(T __x, T __y) {                     \
    return {__x, __y};                                                         \
  }                                                                            \
  __WL_HD constexpr name##3 make_##name##3(T __x, T __y, T __z) {              \
    return {__x, __y, __z};                                                    \
  }                                                                            \
  __WL_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)
#define __WL_WIDE_VECTORS(name, T)                                             \
  __WL_VECTORS(name, T)                                                        \
  __WL_VECTOR4(name##4_16a, T, 16)                                             \
  __WL_VECTOR4(name##4_32a, T, 32)

__WL_VECTORS(char, signed char)
__WL_VECTORS(uchar, unsigned char)
__WL_VECTORS(short, short)
__WL_VECTORS(ushort, unsigned short)
__WL_VECTORS(int, int)
__WL_VECTORS(uint, unsigned)
__WL_VECTORS(float, float)
__WL_WIDE_VECTORS(long, long)
__WL_WIDE_VECTORS(ulong, unsigned long)
__WL_WIDE_VECTORS(longlong, long long)
__WL_WIDE_VECTORS(ulonglong, unsigned long long)
__WL_WIDE_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  __WL_HD constexpr dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1)
      : x(__x), y(__y), z(__z) {}
  __WL_HD constexpr dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  __WL_HD constexpr operator uint3() const { return {x, y, z}; }
};
