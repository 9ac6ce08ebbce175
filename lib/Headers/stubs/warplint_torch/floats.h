// PyTorch's narrow floating-point types, whose arithmetic is done in float.
#pragma once
#include "macros.h"

namespace warplint_torch {
/// Converts an 8-bit format with integer arithmetic, as PyTorch does. NaN and
/// infinity, which change no address, are not told apart.
template <int Mantissa, int Bias, unsigned Largest> struct Fp8 {
  static constexpr int Shift = 23 - Mantissa;

  C10_HOST_DEVICE static uint8_t encode(float value) {
    const float scaled = __builtin_fabsf(value) *
                         __builtin_bit_cast(float, unsigned(Bias) << 23);
    const unsigned rounded =
        (__builtin_bit_cast(unsigned, scaled) + (1u << (Shift - 1))) >> Shift;
    return __builtin_elementwise_min(rounded, Largest) |
           (__builtin_bit_cast(unsigned, value) >> 24 & 0x80);
  }
  C10_HOST_DEVICE static float decode(uint8_t bits) {
    return __builtin_bit_cast(float, (bits & 0x7fu) << Shift | (bits & 0x80u)
                                                                   << 24) *
           __builtin_bit_cast(float, unsigned(254 - Bias) << 23);
  }
};

struct ExponentOnly {
  C10_HOST_DEVICE static uint8_t encode(float value) {
    return (__builtin_bit_cast(unsigned, value) + (1u << 22)) >> 23;
  }
  C10_HOST_DEVICE static float decode(uint8_t bits) {
    return __builtin_bit_cast(float, unsigned(bits) << 23);
  }
};

template <class T> constexpr bool is_narrow = false;
template <class T>
constexpr bool is_number = is_narrow<T> || std::is_arithmetic<T>::value;
template <class A, class B>
using if_narrow = std::enable_if_t<(is_narrow<A> || is_narrow<B>) &&
                                   is_number<A> && is_number<B>>;
template <class T> using widened = std::conditional_t<is_narrow<T>, float, T>;
/// A float or double operand decides the result's type; an integer does not.
template <class A, class B>
using result_of = std::conditional_t<
    std::is_integral<A>::value, B,
    std::conditional_t<std::is_integral<B>::value || std::is_same<A, B>::value,
                       A, decltype(widened<A>() + widened<B>())>>;
} // namespace warplint_torch

#define WARPLINT_NARROW(Name, Bits)                                            \
  Bits x;                                                                      \
  struct from_bits_t {};                                                       \
  static constexpr from_bits_t from_bits() { return {}; }                      \
  Name() = default;                                                            \
  constexpr Name(Bits bits, from_bits_t) : x(bits) {}                          \
  C10_HOST_DEVICE Name &operator+=(Name by) {                                  \
    return *this = float(*this) + float(by);                                   \
  }                                                                            \
  C10_HOST_DEVICE Name &operator-=(Name by) {                                  \
    return *this = float(*this) - float(by);                                   \
  }                                                                            \
  C10_HOST_DEVICE Name &operator*=(Name by) {                                  \
    return *this = float(*this) * float(by);                                   \
  }                                                                            \
  C10_HOST_DEVICE Name &operator/=(Name by) {                                  \
    return *this = float(*this) / float(by);                                   \
  }                                                                            \
  C10_HOST_DEVICE Name operator-() const { return -float(*this); }

#define WARPLINT_FP8(Name, ...)                                                \
  struct Name {                                                                \
    WARPLINT_NARROW(Name, uint8_t)                                             \
    C10_HOST_DEVICE Name(float value)                                          \
        : x(::warplint_torch::__VA_ARGS__::encode(value)) {}                   \
    C10_HOST_DEVICE operator float() const {                                   \
      return ::warplint_torch::__VA_ARGS__::decode(x);                         \
    }                                                                          \
    C10_HOST_DEVICE bool isnan() const {                                       \
      return __builtin_isnan(float(*this));                                    \
    }                                                                          \
  };

namespace c10 {

struct alignas(2) Half {
  WARPLINT_NARROW(Half, unsigned short)
  C10_HOST_DEVICE Half(float value) : Half(__float2half(value)) {}
  C10_HOST_DEVICE Half(const __half &value) : x(__half_raw(value).x) {}
  C10_HOST_DEVICE operator __half() const { return __half_raw{x}; }
  C10_HOST_DEVICE operator float() const { return __half2float(__half_raw{x}); }
};

struct alignas(2) BFloat16 {
  WARPLINT_NARROW(BFloat16, unsigned short)
  C10_HOST_DEVICE BFloat16(float value) : BFloat16(__float2bfloat16(value)) {}
  C10_HOST_DEVICE BFloat16(const __nv_bfloat16 &value)
      : x(__nv_bfloat16_raw(value).x) {}
  C10_HOST_DEVICE explicit operator __nv_bfloat16() const {
    return __nv_bfloat16_raw{x};
  }
  C10_HOST_DEVICE operator float() const {
    return __bfloat162float(__nv_bfloat16_raw{x});
  }
};

WARPLINT_FP8(Float8_e4m3fn, Fp8<3, 7, 0x7e>)
WARPLINT_FP8(Float8_e4m3fnuz, Fp8<3, 8, 0x7f>)
WARPLINT_FP8(Float8_e5m2, Fp8<2, 15, 0x7b>)
WARPLINT_FP8(Float8_e5m2fnuz, Fp8<2, 16, 0x7f>)
WARPLINT_FP8(Float8_e8m0fnu, ExponentOnly)

__device__ inline Half __ldg(const Half *from) {
  return {::__ldg(&from->x), Half::from_bits()};
}
__device__ inline BFloat16 __ldg(const BFloat16 *from) {
  return {::__ldg(&from->x), BFloat16::from_bits()};
}

#define WARPLINT_OPERATOR(op, ...)                                             \
  template <class A, class B, class = ::warplint_torch::if_narrow<A, B>>       \
  C10_HOST_DEVICE __VA_ARGS__ operator op(A a, B b) {                          \
    return ::warplint_torch::widened<A>(a) op ::warplint_torch::widened<B>(b); \
  }
WARPLINT_OPERATOR(+, ::warplint_torch::result_of<A, B>)
WARPLINT_OPERATOR(-, ::warplint_torch::result_of<A, B>)
WARPLINT_OPERATOR(*, ::warplint_torch::result_of<A, B>)
WARPLINT_OPERATOR(/, ::warplint_torch::result_of<A, B>)
WARPLINT_OPERATOR(<, bool)
WARPLINT_OPERATOR(>, bool)
WARPLINT_OPERATOR(<=, bool)
WARPLINT_OPERATOR(>=, bool)
WARPLINT_OPERATOR(==, bool)
WARPLINT_OPERATOR(!=, bool)
#undef WARPLINT_OPERATOR

template <class T>
struct is_reduced_floating_point
    : std::bool_constant<std::is_same<T, Half>::value ||
                         std::is_same<T, BFloat16>::value> {};
template <class T>
constexpr bool is_reduced_floating_point_v =
    is_reduced_floating_point<T>::value;
} // namespace c10

// The limits are bit patterns. A format with no infinity has 0 for it.
#define WARPLINT_LIMITS(Name, precision, least, most, lowest_, step, infinite, \
                        nan)                                                   \
  template <>                                                                  \
  inline constexpr bool warplint_torch::is_narrow<c10::Name> = true;           \
  template <> struct std::numeric_limits<c10::Name> {                          \
    static constexpr bool is_specialized = true, is_signed = lowest_ != least, \
                          is_integer = false, is_exact = false,                \
                          has_infinity = infinite != 0, has_quiet_NaN = true;  \
    static constexpr int digits = precision, radix = 2;                        \
    static constexpr c10::Name min() { return {least, {}}; }                   \
    static constexpr c10::Name max() { return {most, {}}; }                    \
    static constexpr c10::Name lowest() { return {lowest_, {}}; }              \
    static constexpr c10::Name epsilon() { return {step, {}}; }                \
    static constexpr c10::Name infinity() { return {infinite, {}}; }           \
    static constexpr c10::Name quiet_NaN() { return {nan, {}}; }               \
    static constexpr c10::Name denorm_min() { return {1, {}}; }                \
  };
WARPLINT_LIMITS(Half, 11, 0x0400, 0x7bff, 0xfbff, 0x1400, 0x7c00, 0x7e00)
WARPLINT_LIMITS(BFloat16, 8, 0x0080, 0x7f7f, 0xff7f, 0x3c00, 0x7f80, 0x7fc0)
WARPLINT_LIMITS(Float8_e4m3fn, 4, 0x08, 0x7e, 0xfe, 0x20, 0, 0x7f)
WARPLINT_LIMITS(Float8_e4m3fnuz, 4, 0x08, 0x7f, 0xff, 0x28, 0, 0x80)
WARPLINT_LIMITS(Float8_e5m2, 3, 0x04, 0x7b, 0xfb, 0x34, 0x7c, 0x7f)
WARPLINT_LIMITS(Float8_e5m2fnuz, 3, 0x04, 0x7f, 0xff, 0x38, 0, 0x80)
WARPLINT_LIMITS(Float8_e8m0fnu, 1, 0, 0xfe, 0, 0x7f, 0, 0xff)
#undef WARPLINT_LIMITS
#undef WARPLINT_FP8
#undef WARPLINT_NARROW
