// The math library for device code. A function that is one instruction is a
// builtin; any other calls its libdevice name, which has no body here.
//
// These overloads precede <cmath>, if that comes at all. Clang then makes its
// constexpr overloads host-only, and device code keeps calling these.
#pragma once
#include "integer.h"
#include "libc.h"

// C defines these as macros.
#undef fpclassify
#undef isfinite
#undef isinf
#undef isnan
#undef signbit

namespace __warplint {
/// The type in which <cmath> computes on arguments of these types.
template <class _A, class _B = _A>
using __promoted =
    __if<__is_arithmetic(_A) && __is_arithmetic(_B),
         __either<__is_same(_A, float) && __is_same(_B, float), float, double>>;
} // namespace __warplint

#define __WL_IN_STD(name)                                                      \
  namespace std {                                                              \
  using ::name;                                                                \
  using ::name##f;                                                             \
  }

// Integer and mixed arguments, and the host's float overloads.
#define __WL_PROMOTE1(name)                                                    \
  template <class _A, class... __None>                                         \
  __WL_HD __warplint::__promoted<_A> name(_A __a, __None...) {                 \
    return name((__warplint::__promoted<_A>)__a);                              \
  }
#define __WL_PROMOTE2(name)                                                    \
  template <class _A, class _B, class... __None>                               \
  __WL_HD __warplint::__promoted<_A, _B> name(_A __a, _B __b, __None...) {     \
    return name((__warplint::__promoted<_A, _B>)__a,                           \
                (__warplint::__promoted<_A, _B>)__b);                          \
  }

// In the parameter lists below, `T` stands for float and for double.
#define __WL_T1(T) T
#define __WL_T2(T) T, T
#define __WL_T3(T) T, T, T
#define __WL_T4(T) T, T, T, T
#define __WL_T_INT(T) T, int
#define __WL_T_LONG(T) T, long
#define __WL_INT_T(T) int, T
#define __WL_LIBDEVICE_AS(Single, Double, name, params)                        \
  __WL_PURE Single name##f(params(float)) __WL_NV(name##f),                    \
      name(params(float)) __WL_NV(name##f);                                    \
  __WL_PURE Double name(params(double)) __WL_NV(name);
#define __WL_LIBDEVICE(name, params)                                           \
  __WL_LIBDEVICE_AS(float, double, name, params)
#define __WL_STANDARD1(name)                                                   \
  __WL_LIBDEVICE(name, __WL_T1) __WL_PROMOTE1(name) __WL_IN_STD(name)
#define __WL_STANDARD2(name)                                                   \
  __WL_LIBDEVICE(name, __WL_T2) __WL_PROMOTE2(name) __WL_IN_STD(name)
#define __WL_TO_INTEGER(R, name)                                               \
  __WL_LIBDEVICE_AS(R, R, name, __WL_T1) __WL_IN_STD(name)
// CUDA's own additions exist on the host too.
#define __WL_EXTRA1(name)                                                      \
  extern "C" float name##f(float) noexcept;                                    \
  extern "C" double name(double) noexcept;                                     \
  __WL_LIBDEVICE(name, __WL_T1) __WL_PROMOTE1(name)

__WL_STANDARD1(acos)
__WL_STANDARD1(acosh)
__WL_STANDARD1(asin)
__WL_STANDARD1(asinh)
__WL_STANDARD1(atan)
__WL_STANDARD1(atanh)
__WL_STANDARD1(cbrt)
__WL_STANDARD1(cos)
__WL_STANDARD1(cosh)
__WL_STANDARD1(erf)
__WL_STANDARD1(erfc)
__WL_STANDARD1(exp)
__WL_STANDARD1(exp2)
__WL_STANDARD1(expm1)
__WL_STANDARD1(lgamma)
__WL_STANDARD1(log)
__WL_STANDARD1(log10)
__WL_STANDARD1(log1p)
__WL_STANDARD1(log2)
__WL_STANDARD1(logb)
__WL_STANDARD1(round)
__WL_STANDARD1(sin)
__WL_STANDARD1(sinh)
__WL_STANDARD1(sqrt)
__WL_STANDARD1(tan)
__WL_STANDARD1(tanh)
__WL_STANDARD1(tgamma)

__WL_PURE float pow(float, int) __WL_NV(powif),
    powif(float, int) __WL_NV(powif);
__WL_PURE double pow(double, int) __WL_NV(powi),
    powi(double, int) __WL_NV(powi);
__WL_STANDARD2(atan2)
__WL_STANDARD2(fdim)
__WL_STANDARD2(fmod)
__WL_STANDARD2(hypot)
__WL_STANDARD2(nextafter)
__WL_STANDARD2(pow)
__WL_STANDARD2(remainder)

__WL_EXTRA1(cospi)
__WL_EXTRA1(erfcinv)
__WL_EXTRA1(erfcx)
__WL_EXTRA1(erfinv)
__WL_EXTRA1(normcdf)
__WL_EXTRA1(normcdfinv)
__WL_EXTRA1(rcbrt)
__WL_EXTRA1(rsqrt)
__WL_EXTRA1(sinpi)

__WL_LIBDEVICE(cyl_bessel_i0, __WL_T1)
__WL_LIBDEVICE(cyl_bessel_i1, __WL_T1)
__WL_LIBDEVICE(exp10, __WL_T1)
__WL_LIBDEVICE(j0, __WL_T1)
__WL_LIBDEVICE(j1, __WL_T1)
__WL_LIBDEVICE(y0, __WL_T1)
__WL_LIBDEVICE(y1, __WL_T1)
__WL_LIBDEVICE(jn, __WL_INT_T)
__WL_LIBDEVICE(yn, __WL_INT_T)
__WL_LIBDEVICE(rhypot, __WL_T2)
__WL_LIBDEVICE(norm3d, __WL_T3)
__WL_LIBDEVICE(rnorm3d, __WL_T3)
__WL_LIBDEVICE(norm4d, __WL_T4)
__WL_LIBDEVICE(rnorm4d, __WL_T4)
__WL_LIBDEVICE(ldexp, __WL_T_INT)
__WL_LIBDEVICE(scalbn, __WL_T_INT)
__WL_LIBDEVICE(scalbln, __WL_T_LONG)
__WL_IN_STD(ldexp)
__WL_IN_STD(scalbn)
__WL_IN_STD(scalbln)
__WL_TO_INTEGER(int, ilogb)
__WL_TO_INTEGER(long long, llrint)
__WL_TO_INTEGER(long long, llround)

// Defines `namef(float...)`, `name(float...)` and `name(double...)`.
#define __WL_EACH_REAL(define, name)                                           \
  define(float, name##f, name) define(float, name, name)                       \
      define(double, name, name)

#define __WL_BUILTIN1(T, name, op)                                             \
  static __WL_D T name(T __a) { return __warplint_##op(__a); }
#define __WL_BUILTIN2(T, name, op)                                             \
  static __WL_D T name(T __a, T __b) { return __warplint_##op(__a, __b); }
#define __WL_FMA(T, name, op)                                                  \
  static __WL_D T name(T __a, T __b, T __c) {                                  \
    return __builtin_elementwise_fma(__a, __b, __c);                           \
  }
#define __WL_TO_LONG(T, name, op)                                              \
  static __WL_D long name(T __a) { return l##op(__a); }
#define __warplint_ceil __builtin_elementwise_ceil
#define __warplint_copysign __builtin_elementwise_copysign
#define __warplint_fabs __builtin_elementwise_abs
#define __warplint_floor __builtin_elementwise_floor
#define __warplint_fmax __builtin_elementwise_max
#define __warplint_fmin __builtin_elementwise_min
#define __warplint_nearbyint __builtin_elementwise_nearbyint
#define __warplint_rint __builtin_elementwise_rint
#define __warplint_trunc __builtin_elementwise_trunc
#define __WL_INSTRUCTION1(name)                                                \
  __WL_EACH_REAL(__WL_BUILTIN1, name) __WL_PROMOTE1(name) __WL_IN_STD(name)
#define __WL_INSTRUCTION2(name)                                                \
  __WL_EACH_REAL(__WL_BUILTIN2, name) __WL_PROMOTE2(name) __WL_IN_STD(name)
__WL_INSTRUCTION1(ceil)
__WL_INSTRUCTION1(fabs)
__WL_INSTRUCTION1(floor)
__WL_INSTRUCTION1(nearbyint)
__WL_INSTRUCTION1(rint)
__WL_INSTRUCTION1(trunc)
__WL_INSTRUCTION2(copysign)
__WL_INSTRUCTION2(fmax)
__WL_INSTRUCTION2(fmin)
__WL_EACH_REAL(__WL_FMA, fma)
__WL_EACH_REAL(__WL_TO_LONG, lrint)
__WL_EACH_REAL(__WL_TO_LONG, lround)
__WL_BUILTIN1(float, abs, fabs)
__WL_BUILTIN1(double, abs, fabs)

template <class _A, class _B, class _C, class... __None>
__WL_HD __warplint::__promoted<__warplint::__promoted<_A, _B>, _C>
fma(_A __a, _B __b, _C __c, __None...) {
  typedef __warplint::__promoted<__warplint::__promoted<_A, _B>, _C> _R;
  return __builtin_elementwise_fma((_R)__a, (_R)__b, (_R)__c);
}
template <class _A, class... __None>
__warplint::__if<__is_arithmetic(_A), decltype(+_A())> abs(_A __a, __None...) {
  return __a < 0 ? -__a : __a;
}
static __WL_D float fdividef(float __a, float __b) { return __a / __b; }
static __WL_D float nanf(const char *) { return __builtin_nanf(""); }
static __WL_D double nan(const char *) { return __builtin_nan(""); }

// Second results are computed here, so that their pointers do not escape and
// the variables behind them stay in registers.
#define __WL_SINCOS(T, name, op)                                               \
  static __WL_D void name(T __a, T *__sin, T *__cos) {                         \
    *__sin = sin(__a);                                                         \
    *__cos = cos(__a);                                                         \
  }
#define __WL_SINCOSPI(T, name, op)                                             \
  static __WL_D void name(T __a, T *__sin, T *__cos) {                         \
    *__sin = sinpi(__a);                                                       \
    *__cos = cospi(__a);                                                       \
  }
#define __WL_MODF(T, name, op)                                                 \
  static __WL_D T name(T __a, T *__whole) {                                    \
    *__whole = trunc(__a);                                                     \
    return __a - trunc(__a);                                                   \
  }
#define __WL_FREXP(T, name, op)                                                \
  static __WL_D T name(T __a, int *__exponent) {                               \
    int __e = ilogb(__a) + 1;                                                  \
    *__exponent = __e;                                                         \
    return ldexp(__a, -__e);                                                   \
  }
#define __WL_REMQUO(T, name, op)                                               \
  static __WL_D T name(T __a, T __b, int *__quotient) {                        \
    *__quotient = rint(__a / __b);                                             \
    return remainder(__a, __b);                                                \
  }
#define __WL_NORM(T, name, op)                                                 \
  static __WL_D T name(int __n, const T *__p) {                                \
    T __sum = 0;                                                               \
    for (int __i = 0; __i < __n; ++__i)                                        \
      __sum += __p[__i] * __p[__i];                                            \
    return sqrt(__sum);                                                        \
  }
#define __WL_RNORM(T, name, op)                                                \
  static __WL_D T name(int __n, const T *__p) { return 1 / norm(__n, __p); }
__WL_EACH_REAL(__WL_SINCOS, sincos)
__WL_EACH_REAL(__WL_SINCOSPI, sincospi)
__WL_EACH_REAL(__WL_MODF, modf)
__WL_EACH_REAL(__WL_FREXP, frexp)
__WL_EACH_REAL(__WL_REMQUO, remquo)
__WL_EACH_REAL(__WL_NORM, norm)
__WL_EACH_REAL(__WL_RNORM, rnorm)
__WL_IN_STD(fma)
__WL_IN_STD(frexp)
__WL_IN_STD(lrint)
__WL_IN_STD(lround)
__WL_IN_STD(modf)
__WL_IN_STD(nan)
__WL_IN_STD(remquo)

#define __WL_CLASSIFY(name)                                                    \
  static __WL_D bool name(float __a) { return __builtin_##name(__a); }         \
  static __WL_D bool name(double __a) { return __builtin_##name(__a); }        \
  template <class _A, class... __None>                                         \
  __WL_HD __warplint::__if<__is_arithmetic(_A), bool> name(_A __a,             \
                                                           __None...) {        \
    return __builtin_##name((double)__a);                                      \
  }                                                                            \
  namespace std {                                                              \
  using ::name;                                                                \
  }
__WL_CLASSIFY(isfinite)
__WL_CLASSIFY(isinf)
__WL_CLASSIFY(isnan)
__WL_CLASSIFY(signbit)
static __WL_D int __isnanf(float __a) { return isnan(__a); }
static __WL_D int __isnan(double __a) { return isnan(__a); }
static __WL_D int __isinff(float __a) { return isinf(__a); }
static __WL_D int __isinf(double __a) { return isinf(__a); }
static __WL_D int __finitef(float __a) { return isfinite(__a); }
static __WL_D int __finite(double __a) { return isfinite(__a); }
static __WL_D int __signbitf(float __a) { return signbit(__a); }
static __WL_D int __signbit(double __a) { return signbit(__a); }
// On the device, a long double is a double.
#define __WL_LONG_DOUBLE(name, test)                                           \
  static __WL_D int name(long double __a) { return test((double)__a); }
__WL_LONG_DOUBLE(__isnanl, isnan)
__WL_LONG_DOUBLE(__isinfl, isinf)
__WL_LONG_DOUBLE(__finitel, isfinite)
__WL_LONG_DOUBLE(__signbitl, signbit)

namespace std {
using ::abs;
using ::labs;
using ::llabs;
} // namespace std
