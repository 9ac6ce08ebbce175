// The device functions that HIP has and CUDA lacks.
#pragma once
#include <warplint_cuda.h>

// Lanes.
__WL_D unsigned __lane_id() { return __warplint::__lane_index(); }
__WL_D unsigned long long __lanemask_eq() { return 1ull << __lane_id(); }
__WL_D unsigned long long __lanemask_lt() { return __lanemask_eq() - 1; }
__WL_D unsigned long long __lanemask_gt() {
  return ~1ull << __lane_id() & ~0ull >> (64 - warpSize);
}
__WL_D unsigned long long __ballot64(int __p) { return __ballot(__p); }
__WL_D unsigned __mbcnt_lo(unsigned __mask, unsigned __v) {
  return __popc(__mask & (unsigned)__lanemask_lt()) + __v;
}
__WL_D unsigned __mbcnt_hi(unsigned __mask, unsigned __v) {
  return __popc(__mask & (unsigned)(__lanemask_lt() >> 32)) + __v;
}
template <class _T> __WL_D unsigned long long __match_any(_T __v) {
  return __match_any_sync(__activemask(), __v);
}
template <class _T> __WL_D unsigned long long __match_all(_T __v, int *__same) {
  return __match_all_sync(__activemask(), __v, __same);
}
__WL_D int __hip_ds_bpermute(int __byte, int __v) {
  return __shfl(__v, __byte / 4);
}
__WL_D float __hip_ds_bpermutef(int __byte, float __v) {
  return __shfl(__v, __byte / 4);
}

// Moves between lanes that are not modelled: the result differs by lane.
__WL_PURE int __warplint_moved(int, unsigned) __WL_NV(moved);
#ifdef __WARPLINT_AMDGCN__
#define __hip_move_dpp(value, control, rows, banks, bound)                     \
  __builtin_amdgcn_mov_dpp(value, control, rows, banks, bound)
#define __hip_ds_swizzle(value, pattern)                                       \
  __builtin_amdgcn_ds_swizzle(value, pattern)
#define __hip_ds_permute(byte, value) __builtin_amdgcn_ds_permute(byte, value)
#else
#define __hip_move_dpp(value, ...) __warplint_moved(value, __lane_id())
#define __hip_ds_swizzle(value, pattern) __warplint_moved(value, __lane_id())
#define __hip_ds_permute(byte, value) __warplint_moved(value, __lane_id())
#endif
#define __hip_ds_swizzlef(value, pattern)                                      \
  __int_as_float(__hip_ds_swizzle(__float_as_int(value), pattern))
#define __hip_ds_permutef(byte, value)                                         \
  __int_as_float(__hip_ds_permute(byte, __float_as_int(value)))

// Clocks and places.
__WL_D long long wall_clock64() { return clock64(); }
__WL_D long long __clock64() { return clock64(); }
__WL_D long long __clock() { return clock64(); }
__WL_D unsigned __smid() {
#ifdef __WARPLINT_AMDGCN__
  return __builtin_amdgcn_s_getreg(4);
#else
  return __nvvm_read_ptx_sreg_smid();
#endif
}
#define __WL_BY_AXIS(name, from)                                               \
  __WL_D size_t __ockl_get_##name(unsigned __axis) {                           \
    return __axis == 0 ? from.x : __axis == 1 ? from.y : from.z;               \
  }
__WL_BY_AXIS(local_id, threadIdx)
__WL_BY_AXIS(group_id, blockIdx)
__WL_BY_AXIS(local_size, blockDim)
__WL_BY_AXIS(num_groups, gridDim)

// Bits.
#define __WL_BIT_FIELDS(suffix, T)                                             \
  __WL_D T __bitextract_##suffix(T __v, unsigned __start, unsigned __width) {  \
    return __v >> __start % (8 * sizeof(T)) &                                  \
           (((T)1 << __width % (8 * sizeof(T))) - 1);                          \
  }                                                                            \
  __WL_D T __bitinsert_##suffix(T __v, T __part, unsigned __start,             \
                                unsigned __width) {                            \
    T __mask = ((T)1 << __width % (8 * sizeof(T))) - 1;                        \
    __start %= 8 * sizeof(T);                                                  \
    return (__v & ~(__mask << __start)) | (__part & __mask) << __start;        \
  }
__WL_BIT_FIELDS(u32, unsigned)
__WL_BIT_FIELDS(u64, unsigned long long)
__WL_D unsigned __lastbit_u32_u64(unsigned long long __v) {
  return __ffsll(__v) - 1;
}

// Atomics. Templates, so that a project's own overload wins.
template <class _T, class... __None>
__WL_D __warplint::__if<__is_floating_point(_T) || __is_same(_T, unsigned long),
                        _T>
atomicMin(_T *__p, __warplint::__same<_T> __v, __None...) {
  return __atomic_fetch_min(__p, __v, __ATOMIC_RELAXED);
}
template <class _T, class... __None>
__WL_D __warplint::__if<__is_floating_point(_T) || __is_same(_T, unsigned long),
                        _T>
atomicMax(_T *__p, __warplint::__same<_T> __v, __None...) {
  return __atomic_fetch_max(__p, __v, __ATOMIC_RELAXED);
}
template <class _T, class... __None>
__WL_D __warplint::__if<__is_floating_point(_T) || sizeof(_T) == 8, _T>
atomicSub(_T *__p, __warplint::__same<_T> __v, __None...) {
  return __atomic_fetch_sub(__p, __v, __ATOMIC_RELAXED);
}
template <class... __None>
__WL_D unsigned long atomicAdd(unsigned long *__p, unsigned long __v,
                               __None...) {
  return __atomic_fetch_add(__p, __v, __ATOMIC_RELAXED);
}
template <class... __None>
__WL_D double atomicExch(double *__p, double __v, __None...) {
  return __longlong_as_double(
      atomicExch((unsigned long long *)__p, __double_as_longlong(__v)));
}
template <class... __None>
__WL_D float atomicCAS(float *__p, float __old, float __v, __None...) {
  return __int_as_float(
      atomicCAS((int *)__p, __float_as_int(__old), __float_as_int(__v)));
}
template <class... __None>
__WL_D double atomicCAS(double *__p, double __old, double __v, __None...) {
  return __longlong_as_double(atomicCAS((unsigned long long *)__p,
                                        __double_as_longlong(__old),
                                        __double_as_longlong(__v)));
}
#define __WL_SAME_ATOMIC(name, same)                                           \
  template <class _T> __WL_D _T name(_T *__p, __warplint::__same<_T> __v) {    \
    return same(__p, __v);                                                     \
  }
__WL_SAME_ATOMIC(safeAtomicAdd, atomicAdd)
__WL_SAME_ATOMIC(safeAtomicMin, atomicMin)
__WL_SAME_ATOMIC(safeAtomicMax, atomicMax)
__WL_SAME_ATOMIC(unsafeAtomicAdd, atomicAdd)
__WL_SAME_ATOMIC(unsafeAtomicMin, atomicMin)
__WL_SAME_ATOMIC(unsafeAtomicMax, atomicMax)
__WL_SAME_ATOMIC(atomicAddNoRet, atomicAdd)

// Clang has these only when it compiles for AMD.
#ifndef __HIP_MEMORY_SCOPE_AGENT
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
#endif

// The device library's math, as macros so that no file pays for parsing it.
#define __ocml_acos_f32 acosf
#define __ocml_acos_f64 acos
#define __ocml_acosh_f32 acoshf
#define __ocml_acosh_f64 acosh
#define __ocml_asin_f32 asinf
#define __ocml_asin_f64 asin
#define __ocml_asinh_f32 asinhf
#define __ocml_asinh_f64 asinh
#define __ocml_atan_f32 atanf
#define __ocml_atan_f64 atan
#define __ocml_atanh_f32 atanhf
#define __ocml_atanh_f64 atanh
#define __ocml_cbrt_f32 cbrtf
#define __ocml_cbrt_f64 cbrt
#define __ocml_ceil_f32 ceilf
#define __ocml_ceil_f64 ceil
#define __ocml_cos_f32 cosf
#define __ocml_cos_f64 cos
#define __ocml_cosh_f32 coshf
#define __ocml_cosh_f64 cosh
#define __ocml_cospi_f32 cospif
#define __ocml_cospi_f64 cospi
#define __ocml_erf_f32 erff
#define __ocml_erf_f64 erf
#define __ocml_erfc_f32 erfcf
#define __ocml_erfc_f64 erfc
#define __ocml_exp_f32 expf
#define __ocml_exp_f64 exp
#define __ocml_exp2_f32 exp2f
#define __ocml_exp2_f64 exp2
#define __ocml_exp10_f32 exp10f
#define __ocml_exp10_f64 exp10
#define __ocml_expm1_f32 expm1f
#define __ocml_expm1_f64 expm1
#define __ocml_fabs_f32 fabsf
#define __ocml_fabs_f64 fabs
#define __ocml_floor_f32 floorf
#define __ocml_floor_f64 floor
#define __ocml_lgamma_f32 lgammaf
#define __ocml_lgamma_f64 lgamma
#define __ocml_log_f32 logf
#define __ocml_log_f64 log
#define __ocml_log2_f32 log2f
#define __ocml_log2_f64 log2
#define __ocml_log10_f32 log10f
#define __ocml_log10_f64 log10
#define __ocml_log1p_f32 log1pf
#define __ocml_log1p_f64 log1p
#define __ocml_rint_f32 rintf
#define __ocml_rint_f64 rint
#define __ocml_round_f32 roundf
#define __ocml_round_f64 round
#define __ocml_rsqrt_f32 rsqrtf
#define __ocml_rsqrt_f64 rsqrt
#define __ocml_sin_f32 sinf
#define __ocml_sin_f64 sin
#define __ocml_sinh_f32 sinhf
#define __ocml_sinh_f64 sinh
#define __ocml_sinpi_f32 sinpif
#define __ocml_sinpi_f64 sinpi
#define __ocml_sqrt_f32 sqrtf
#define __ocml_sqrt_f64 sqrt
#define __ocml_tan_f32 tanf
#define __ocml_tan_f64 tan
#define __ocml_tanh_f32 tanhf
#define __ocml_tanh_f64 tanh
#define __ocml_tgamma_f32 tgammaf
#define __ocml_tgamma_f64 tgamma
#define __ocml_trunc_f32 truncf
#define __ocml_trunc_f64 trunc
#define __ocml_atan2_f32 atan2f
#define __ocml_atan2_f64 atan2
#define __ocml_copysign_f32 copysignf
#define __ocml_copysign_f64 copysign
#define __ocml_fma_f32 fmaf
#define __ocml_fma_f64 fma
#define __ocml_fmax_f32 fmaxf
#define __ocml_fmax_f64 fmax
#define __ocml_fmin_f32 fminf
#define __ocml_fmin_f64 fmin
#define __ocml_fmod_f32 fmodf
#define __ocml_fmod_f64 fmod
#define __ocml_hypot_f32 hypotf
#define __ocml_hypot_f64 hypot
#define __ocml_pow_f32 powf
#define __ocml_pow_f64 pow
#define __ocml_native_sin_f32 __sinf
#define __ocml_native_cos_f32 __cosf
#define __ocml_native_exp_f32 __expf
#define __ocml_native_log_f32 __logf
#define __ocml_native_log2_f32 __log2f
