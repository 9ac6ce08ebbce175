// Integer intrinsics. Those that indices are made of are branch-free code, so
// that the analysis can follow them.
#pragma once
#include "min_max.h"
#include "vectors.h"

static __WL_D int abs(int __x) { return __builtin_elementwise_abs(__x); }
static __WL_D long abs(long __x) { return __builtin_elementwise_abs(__x); }
static __WL_D long long abs(long long __x) {
  return __builtin_elementwise_abs(__x);
}
static __WL_D long labs(long __x) { return abs(__x); }
static __WL_D long long llabs(long long __x) { return abs(__x); }

__WL_D int __popc(unsigned __x) { return __builtin_popcount(__x); }
__WL_D int __popcll(unsigned long long __x) {
  return __builtin_popcountll(__x);
}
__WL_D int __clz(int __x) { return __builtin_clzg((unsigned)__x, 32); }
__WL_D int __clzll(long long __x) {
  return __builtin_clzg((unsigned long long)__x, 64);
}
__WL_D int __ffs(int __x) { return __builtin_ffs(__x); }
__WL_D int __ffsll(long long __x) { return __builtin_ffsll(__x); }
__WL_D unsigned __brev(unsigned __x) { return __builtin_bitreverse32(__x); }
__WL_D unsigned long long __brevll(unsigned long long __x) {
  return __builtin_bitreverse64(__x);
}
__WL_HD unsigned short __nv_bswap16(unsigned short __x) {
  return __builtin_bswap16(__x);
}
__WL_HD unsigned __nv_bswap32(unsigned __x) { return __builtin_bswap32(__x); }
__WL_HD unsigned long long __nv_bswap64(unsigned long long __x) {
  return __builtin_bswap64(__x);
}
__WL_D unsigned __fns(unsigned __mask, unsigned __base, int __offset) {
  return __nvvm_fns(__mask, __base, __offset);
}

__WL_D int __mul24(int __a, int __b) {
  return (unsigned)((int)((unsigned)__a << 8) >> 8) *
         ((int)((unsigned)__b << 8) >> 8);
}
__WL_D unsigned __umul24(unsigned __a, unsigned __b) {
  return (__a & 0xffffff) * (__b & 0xffffff);
}
__WL_D int __mulhi(int __a, int __b) { return (long long)__a * __b >> 32; }
__WL_D unsigned __umulhi(unsigned __a, unsigned __b) {
  return (unsigned long long)__a * __b >> 32;
}
__WL_D long long __mul64hi(long long __a, long long __b) {
  return __nvvm_mulhi_ll(__a, __b);
}
__WL_D unsigned long long __umul64hi(unsigned long long __a,
                                     unsigned long long __b) {
  return __nvvm_mulhi_ull(__a, __b);
}

__WL_D int __hadd(int __a, int __b) { return (__a & __b) + ((__a ^ __b) >> 1); }
__WL_D int __rhadd(int __a, int __b) {
  return (__a | __b) - ((__a ^ __b) >> 1);
}
__WL_D unsigned __uhadd(unsigned __a, unsigned __b) {
  return (__a & __b) + ((__a ^ __b) >> 1);
}
__WL_D unsigned __urhadd(unsigned __a, unsigned __b) {
  return (__a | __b) - ((__a ^ __b) >> 1);
}
__WL_D unsigned __sad(int __a, int __b, unsigned __c) {
  return __c + max(__a, __b) - min(__a, __b);
}
__WL_D unsigned __usad(unsigned __a, unsigned __b, unsigned __c) {
  return __c + max(__a, __b) - min(__a, __b);
}

__WL_D unsigned __byte_perm(unsigned __low, unsigned __high, unsigned __s) {
  unsigned long long __bytes = (unsigned long long)__high << 32 | __low;
  return (__bytes >> (__s & 7) * 8 & 0xff) |
         (__bytes >> (__s >> 4 & 7) * 8 & 0xff) << 8 |
         (__bytes >> (__s >> 8 & 7) * 8 & 0xff) << 16 |
         (__bytes >> (__s >> 12 & 7) * 8 & 0xff) << 24;
}
__WL_D unsigned __funnelshift_lc(unsigned __low, unsigned __high,
                                 unsigned __n) {
  return ((unsigned long long)__high << 32 | __low) << min(__n, 32u) >> 32;
}
__WL_D unsigned __funnelshift_rc(unsigned __low, unsigned __high,
                                 unsigned __n) {
  return ((unsigned long long)__high << 32 | __low) >> min(__n, 32u);
}
__WL_D unsigned __funnelshift_l(unsigned __low, unsigned __high, unsigned __n) {
  return __funnelshift_lc(__low, __high, __n & 31);
}
__WL_D unsigned __funnelshift_r(unsigned __low, unsigned __high, unsigned __n) {
  return __funnelshift_rc(__low, __high, __n & 31);
}

// Dot products and SIMD within a word work on data, not on indices. They stay
// single operations, as in the hardware.
#define __WL_DOT(name, op, T, A, B)                                            \
  __WL_D T name(T __a, T __b, T __c) {                                         \
    __asm__(op " %0, %1, %2, %0;" : "+r"(__c) : "r"(__a), "r"(__b));           \
    return __c;                                                                \
  }                                                                            \
  template <class = void> __WL_D T name(A __a, B __b, T __c) {                 \
    return name(__warplint::__pun<T>(__a), __warplint::__pun<T>(__b), __c);    \
  }
__WL_DOT(__dp4a, "dp4a.s32.s32", int, char4, char4)
__WL_DOT(__dp4a, "dp4a.u32.u32", unsigned, uchar4, uchar4)
__WL_DOT(__dp2a_lo, "dp2a.lo.s32.s32", int, short2, char4)
__WL_DOT(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, ushort2, uchar4)
__WL_DOT(__dp2a_hi, "dp2a.hi.s32.s32", int, short2, char4)
__WL_DOT(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, ushort2, uchar4)

#define __WL_SIMD(name, ...)                                                   \
  __WL_PURE unsigned __##name##2(__VA_ARGS__)__WL_NV(name##2),                 \
      __##name##4(__VA_ARGS__)__WL_NV(name##4);
__WL_SIMD(vabs, unsigned)
__WL_SIMD(vabsss, unsigned)
__WL_SIMD(vneg, unsigned)
__WL_SIMD(vnegss, unsigned)
__WL_SIMD(vabsdiffs, unsigned, unsigned)
__WL_SIMD(vabsdiffu, unsigned, unsigned)
__WL_SIMD(vadd, unsigned, unsigned)
__WL_SIMD(vaddss, unsigned, unsigned)
__WL_SIMD(vaddus, unsigned, unsigned)
__WL_SIMD(vavgs, unsigned, unsigned)
__WL_SIMD(vavgu, unsigned, unsigned)
__WL_SIMD(vhaddu, unsigned, unsigned)
__WL_SIMD(vmaxs, unsigned, unsigned)
__WL_SIMD(vmaxu, unsigned, unsigned)
__WL_SIMD(vmins, unsigned, unsigned)
__WL_SIMD(vminu, unsigned, unsigned)
__WL_SIMD(vsads, unsigned, unsigned)
__WL_SIMD(vsadu, unsigned, unsigned)
__WL_SIMD(vsub, unsigned, unsigned)
__WL_SIMD(vsubss, unsigned, unsigned)
__WL_SIMD(vsubus, unsigned, unsigned)
__WL_SIMD(vcmpeq, unsigned, unsigned)
__WL_SIMD(vcmpne, unsigned, unsigned)
__WL_SIMD(vcmpges, unsigned, unsigned)
__WL_SIMD(vcmpgeu, unsigned, unsigned)
__WL_SIMD(vcmpgts, unsigned, unsigned)
__WL_SIMD(vcmpgtu, unsigned, unsigned)
__WL_SIMD(vcmples, unsigned, unsigned)
__WL_SIMD(vcmpleu, unsigned, unsigned)
__WL_SIMD(vcmplts, unsigned, unsigned)
__WL_SIMD(vcmpltu, unsigned, unsigned)
__WL_SIMD(vseteq, unsigned, unsigned)
__WL_SIMD(vsetne, unsigned, unsigned)
__WL_SIMD(vsetges, unsigned, unsigned)
__WL_SIMD(vsetgeu, unsigned, unsigned)
__WL_SIMD(vsetgts, unsigned, unsigned)
__WL_SIMD(vsetgtu, unsigned, unsigned)
__WL_SIMD(vsetles, unsigned, unsigned)
__WL_SIMD(vsetleu, unsigned, unsigned)
__WL_SIMD(vsetlts, unsigned, unsigned)
__WL_SIMD(vsetltu, unsigned, unsigned)

// The 32-bit DPX functions.
#define __WL_DPX(T, type, op)                                                  \
  __WL_HD T __vi##op##3_##type(T __a, T __b, T __c) {                          \
    return op(op(__a, __b), __c);                                              \
  }                                                                            \
  __WL_HD T __viadd##op##_##type(T __a, T __b, T __c) {                        \
    return op(__a + __b, __c);                                                 \
  }                                                                            \
  __WL_HD T __vib##op##_##type(T __a, T __b, bool *__first) {                  \
    *__first = op(__a, __b) == __a;                                            \
    return op(__a, __b);                                                       \
  }
#define __WL_DPX_RELU(op)                                                      \
  __WL_HD int __vi##op##_s32_relu(int __a, int __b) {                          \
    return max(op(__a, __b), 0);                                               \
  }                                                                            \
  __WL_HD int __vi##op##3_s32_relu(int __a, int __b, int __c) {                \
    return max(op(op(__a, __b), __c), 0);                                      \
  }                                                                            \
  __WL_HD int __viadd##op##_s32_relu(int __a, int __b, int __c) {              \
    return max(op(__a + __b, __c), 0);                                         \
  }
__WL_DPX(int, s32, min)
__WL_DPX(int, s32, max)
__WL_DPX(unsigned, u32, min)
__WL_DPX(unsigned, u32, max)
__WL_DPX_RELU(min)
__WL_DPX_RELU(max)

// The DPX functions on pairs of 16 bits, which are SIMD within a word.
#define __WL_DPX_PAIR(name, ...)                                               \
  __host__ __WL_PURE unsigned __##name(unsigned, __VA_ARGS__) __WL_NV(name);
#define __WL_DPX_PAIRS(op, sign, suffix)                                       \
  __WL_DPX_PAIR(vi##op##3_##sign##16x2##suffix, unsigned, unsigned)            \
  __WL_DPX_PAIR(viadd##op##_##sign##16x2##suffix, unsigned, unsigned)
#define __WL_DPX_CHOICE(op, sign)                                              \
  __WL_HD unsigned __vib##op##_##sign##16x2(unsigned __a, unsigned __b,        \
                                            bool *__high, bool *__low) {       \
    unsigned __r = __vi##op##3_##sign##16x2(__a, __b, __b);                    \
    *__high = (__r ^ __a) >> 16 == 0;                                          \
    *__low = (__r ^ __a) << 16 == 0;                                           \
    return __r;                                                                \
  }
#define __WL_DPX_16(op)                                                        \
  __WL_DPX_PAIRS(op, s, )                                                      \
  __WL_DPX_PAIRS(op, u, )                                                      \
  __WL_DPX_PAIRS(op, s, _relu)                                                 \
  __WL_DPX_PAIR(vi##op##_s16x2_relu, unsigned)                                 \
  __WL_DPX_CHOICE(op, s)                                                       \
  __WL_DPX_CHOICE(op, u)
__WL_DPX_16(min)
__WL_DPX_16(max)
