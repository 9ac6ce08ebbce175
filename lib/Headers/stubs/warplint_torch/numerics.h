// The limits and maths of ATen's and c10's device headers.
#pragma once
#include "scalar_type.h"

namespace at {
template <class T> struct numeric_limits {
  static constexpr T lowest() { return std::numeric_limits<T>::lowest(); }
  static constexpr T max() { return std::numeric_limits<T>::max(); }
  C10_HOST_DEVICE static T lower_bound() {
    if constexpr (std::numeric_limits<T>::has_infinity)
      return -upper_bound();
    else
      return lowest();
  }
  static constexpr T upper_bound() {
    if constexpr (std::numeric_limits<T>::has_infinity)
      return std::numeric_limits<T>::infinity();
    else
      return max();
  }
};

#define WARPLINT_CLASSIFY(name, test)                                          \
  template <class T> C10_HOST_DEVICE bool name(T value) {                      \
    if constexpr (is_complex<T>::value)                                        \
      return name(value.real()) | name(value.imag());                          \
    else if constexpr (std::is_integral<T>::value)                             \
      return false;                                                            \
    else                                                                       \
      return test(::warplint_torch::widened<T>(value));                        \
  }
WARPLINT_CLASSIFY(_isnan, __builtin_isnan)
WARPLINT_CLASSIFY(_isinf, __builtin_isinf)
#undef WARPLINT_CLASSIFY
} // namespace at

namespace c10 {
template <class T> constexpr T pi = T(3.14159265358979323846);
template <class T> constexpr T e = T(2.71828182845904523536);
template <class T> constexpr T ln_2 = T(0.69314718055994530942);

namespace cuda::compat {
#define WARPLINT_UNARY(name)                                                   \
  C10_HOST_DEVICE inline float name(float a) { return std::name(a); }          \
  C10_HOST_DEVICE inline double name(double a) { return std::name(a); }
#define WARPLINT_BINARY(name, function)                                        \
  C10_HOST_DEVICE inline float name(float a, float b) {                        \
    return std::function(a, b);                                                \
  }                                                                            \
  C10_HOST_DEVICE inline double name(double a, double b) {                     \
    return std::function(a, b);                                                \
  }
// clang-format off
WARPLINT_UNARY(abs) WARPLINT_UNARY(ceil) WARPLINT_UNARY(exp)
WARPLINT_UNARY(floor) WARPLINT_UNARY(log) WARPLINT_UNARY(log1p)
WARPLINT_UNARY(sqrt) WARPLINT_UNARY(tan) WARPLINT_UNARY(tanh)
WARPLINT_BINARY(copysign, copysign) WARPLINT_BINARY(max, fmax)
WARPLINT_BINARY(min, fmin) WARPLINT_BINARY(pow, pow)
// clang-format on
#undef WARPLINT_BINARY
#undef WARPLINT_UNARY

                    template <class T>
                    __device__ auto rsqrt(T a) {
  return ::rsqrt(::warplint_torch::widened<T>(a));
}
template <class T> __device__ auto normcdf(T a) {
  return ::normcdf(::warplint_torch::widened<T>(a));
}
template <class T> __device__ void sincos(T a, T *sine, T *cosine) {
  ::sincos(a, sine, cosine);
}
} // namespace cuda::compat
} // namespace c10
