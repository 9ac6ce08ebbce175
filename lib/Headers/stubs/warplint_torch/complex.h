// c10::complex. It is aligned to its size, so it moves in one access.
#pragma once
#include "floats.h"

namespace c10 {

template <class T> struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  T real_ = T(0), imag_ = T(0);

  constexpr complex() = default;
  constexpr complex(const T &re, const T &im = T(0)) : real_(re), imag_(im) {}
  /// From another precision, or from the type of std or Thrust.
  template <class Other, class = decltype(std::declval<Other>().imag())>
  constexpr complex(const Other &other)
      : real_(other.real()), imag_(other.imag()) {}

  constexpr T real() const { return real_; }
  constexpr T imag() const { return imag_; }
  constexpr void real(T value) { real_ = value; }
  constexpr void imag(T value) { imag_ = value; }
  constexpr explicit operator bool() const { return real_ || imag_; }

  constexpr complex operator+() const { return *this; }
  constexpr complex operator-() const { return {-real_, -imag_}; }
  friend constexpr complex operator+(complex a, complex b) {
    return {a.real_ + b.real_, a.imag_ + b.imag_};
  }
  friend constexpr complex operator-(complex a, complex b) {
    return {a.real_ - b.real_, a.imag_ - b.imag_};
  }
  friend constexpr complex operator*(complex a, complex b) {
    return {a.real_ * b.real_ - a.imag_ * b.imag_,
            a.real_ * b.imag_ + a.imag_ * b.real_};
  }
  friend constexpr complex operator*(complex a, T b) {
    return {a.real_ * b, a.imag_ * b};
  }
  friend constexpr complex operator*(T a, complex b) { return b * a; }
  friend constexpr complex operator/(complex a, T b) {
    return {a.real_ / b, a.imag_ / b};
  }
  friend constexpr complex operator/(complex a, complex b) {
    return a * complex(b.real_, -b.imag_) /
           T(b.real_ * b.real_ + b.imag_ * b.imag_);
  }
  friend constexpr bool operator==(complex a, complex b) {
    return (a.real_ == b.real_) & (a.imag_ == b.imag_);
  }
  friend constexpr bool operator!=(complex a, complex b) { return !(a == b); }
  template <class U> constexpr complex &operator+=(const U &by) {
    return *this = *this + complex(by);
  }
  template <class U> constexpr complex &operator-=(const U &by) {
    return *this = *this - complex(by);
  }
  template <class U> constexpr complex &operator*=(const U &by) {
    return *this = *this * by;
  }
  template <class U> constexpr complex &operator/=(const U &by) {
    return *this = *this / by;
  }
};

template <class T> struct is_complex : std::false_type {};
template <class T> struct is_complex<complex<T>> : std::true_type {};
template <class T> struct scalar_value_type {
  using type = T;
};
template <class T> struct scalar_value_type<complex<T>> {
  using type = T;
};

template <class T>
C10_HOST_DEVICE complex<T> polar(const T &radius, const T &angle = T()) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}
} // namespace c10

namespace c10_complex_math {
template <class T> constexpr T real(const c10::complex<T> &z) {
  return z.real_;
}
template <class T> constexpr T imag(const c10::complex<T> &z) {
  return z.imag_;
}
template <class T> constexpr T norm(const c10::complex<T> &z) {
  return z.real_ * z.real_ + z.imag_ * z.imag_;
}
template <class T> constexpr c10::complex<T> conj(const c10::complex<T> &z) {
  return {z.real_, -z.imag_};
}
template <class T> C10_HOST_DEVICE T abs(const c10::complex<T> &z) {
  return std::hypot(z.real_, z.imag_);
}
template <class T> C10_HOST_DEVICE T arg(const c10::complex<T> &z) {
  return std::atan2(z.imag_, z.real_);
}
template <class T>
C10_HOST_DEVICE c10::complex<T> exp(const c10::complex<T> &z) {
  return c10::polar<T>(std::exp(z.real_), z.imag_);
}
template <class T>
C10_HOST_DEVICE c10::complex<T> log(const c10::complex<T> &z) {
  return {std::log(abs(z)), arg(z)};
}
template <class T>
C10_HOST_DEVICE c10::complex<T> sqrt(const c10::complex<T> &z) {
  return c10::polar<T>(std::sqrt(abs(z)), arg(z) / 2);
}
template <class T, class Power>
C10_HOST_DEVICE c10::complex<T> pow(const c10::complex<T> &z,
                                    const Power &power) {
  return exp(log(z) * power);
}
template <class T>
C10_HOST_DEVICE c10::complex<T> sin(const c10::complex<T> &z) {
  return {std::sin(z.real_) * std::cosh(z.imag_),
          std::cos(z.real_) * std::sinh(z.imag_)};
}
template <class T>
C10_HOST_DEVICE c10::complex<T> cos(const c10::complex<T> &z) {
  return {std::cos(z.real_) * std::cosh(z.imag_),
          -std::sin(z.real_) * std::sinh(z.imag_)};
}
} // namespace c10_complex_math

using c10_complex_math::cos, c10_complex_math::exp, c10_complex_math::log,
    c10_complex_math::pow, c10_complex_math::sin, c10_complex_math::sqrt;
namespace std {
using c10_complex_math::abs, c10_complex_math::arg, c10_complex_math::conj,
    c10_complex_math::cos, c10_complex_math::exp, c10_complex_math::imag,
    c10_complex_math::log, c10_complex_math::norm, c10_complex_math::pow,
    c10_complex_math::real, c10_complex_math::sin, c10_complex_math::sqrt;
}
