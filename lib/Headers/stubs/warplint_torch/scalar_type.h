// The element types of tensors, and the traits that map one to another.
#pragma once
#include "complex.h"

namespace c10 {

#define WARPLINT_STORAGE(Name, Bits)                                           \
  struct Name {                                                                \
    using underlying = Bits;                                                   \
    Bits val_;                                                                 \
    Name() = default;                                                          \
    constexpr explicit Name(Bits bits) : val_(bits) {}                         \
  };
WARPLINT_STORAGE(qint8, int8_t)
WARPLINT_STORAGE(quint8, uint8_t)
WARPLINT_STORAGE(qint32, int32_t)
WARPLINT_STORAGE(quint4x2, uint8_t)
WARPLINT_STORAGE(quint2x4, uint8_t)
WARPLINT_STORAGE(bits1x8, uint8_t)
WARPLINT_STORAGE(bits2x4, uint8_t)
WARPLINT_STORAGE(bits4x2, uint8_t)
WARPLINT_STORAGE(bits8, uint8_t)
WARPLINT_STORAGE(bits16, uint16_t)
WARPLINT_STORAGE(Float4_e2m1fn_x2, uint8_t)
#undef WARPLINT_STORAGE

// clang-format off
#define AT_FORALL_INT_TYPES(_)                                                 \
  _(uint8_t, Byte) _(int8_t, Char) _(int16_t, Short) _(int, Int)               \
  _(int64_t, Long)
#define AT_FORALL_SCALAR_TYPES(_)                                              \
  AT_FORALL_INT_TYPES(_) _(float, Float) _(double, Double)
#define WARPLINT_FOR_SCALAR(Name, _)                                           \
  _(::c10::impl::ScalarTypeToCPPTypeT<::c10::ScalarType::Name>, Name)
#define AT_FORALL_SCALAR_TYPES_AND(a, _)                                       \
  AT_FORALL_SCALAR_TYPES(_) WARPLINT_FOR_SCALAR(a, _)
#define AT_FORALL_SCALAR_TYPES_AND2(a, b, _)                                   \
  AT_FORALL_SCALAR_TYPES_AND(a, _) WARPLINT_FOR_SCALAR(b, _)
#define AT_FORALL_SCALAR_TYPES_AND3(a, b, c, _)                                \
  AT_FORALL_SCALAR_TYPES_AND2(a, b, _) WARPLINT_FOR_SCALAR(c, _)

// In the order of their numbers.
#define WARPLINT_SCALARS(_)                                                    \
  AT_FORALL_INT_TYPES(_) _(c10::Half, Half) _(float, Float) _(double, Double)  \
  _(complex<c10::Half>, ComplexHalf) _(complex<float>, ComplexFloat)           \
  _(complex<double>, ComplexDouble) _(bool, Bool) _(qint8, QInt8)              \
  _(quint8, QUInt8) _(qint32, QInt32) _(c10::BFloat16, BFloat16)               \
  _(quint4x2, QUInt4x2) _(quint2x4, QUInt2x4) _(bits1x8, Bits1x8)              \
  _(bits2x4, Bits2x4) _(bits4x2, Bits4x2) _(bits8, Bits8) _(bits16, Bits16)    \
  _(c10::Float8_e5m2, Float8_e5m2) _(c10::Float8_e4m3fn, Float8_e4m3fn)        \
  _(c10::Float8_e5m2fnuz, Float8_e5m2fnuz)                                     \
  _(c10::Float8_e4m3fnuz, Float8_e4m3fnuz) _(uint16_t, UInt16)                 \
  _(uint32_t, UInt32) _(uint64_t, UInt64)
// clang-format on

enum class ScalarType : int8_t {
#define WARPLINT_SCALAR(Type, Name) Name,
  WARPLINT_SCALARS(WARPLINT_SCALAR)
#undef WARPLINT_SCALAR
      Float8_e8m0fnu = 44,
  Float4_e2m1fn_x2,
  Undefined,
  NumOptions
};

namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType Scalar>
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<Scalar>::type;
} // namespace impl
template <class T> struct CppTypeToScalarType;

#define WARPLINT_SCALAR(Type, Name)                                            \
  template <> struct impl::ScalarTypeToCPPType<ScalarType::Name> {             \
    using type = Type;                                                         \
    static type t;                                                             \
  };                                                                           \
  template <>                                                                  \
  struct CppTypeToScalarType<Type>                                             \
      : std::integral_constant<ScalarType, ScalarType::Name> {};               \
  constexpr ScalarType k##Name = ScalarType::Name;
WARPLINT_SCALARS(WARPLINT_SCALAR)
WARPLINT_SCALAR(Float8_e8m0fnu, Float8_e8m0fnu)
WARPLINT_SCALAR(Float4_e2m1fn_x2, Float4_e2m1fn_x2)
#undef WARPLINT_SCALAR
#undef WARPLINT_SCALARS

const char *toString(::warplint_torch::Any);
size_t elementSize(ScalarType);
bool isFloatingType(ScalarType), isReducedFloatingType(ScalarType),
    isFloat8Type(ScalarType), isComplexType(ScalarType),
    isSignedType(ScalarType), isQIntType(ScalarType),
    isIntegralType(ScalarType, bool with_bool = false),
    canCast(ScalarType, ScalarType);
ScalarType promoteTypes(ScalarType, ScalarType), toRealValueType(ScalarType),
    toComplexType(ScalarType), toUnderlying(ScalarType);
std::ostream &operator<<(std::ostream &, ScalarType);

template <class To, class From> C10_HOST_DEVICE To convert(From value) {
  if constexpr (is_complex<From>::value && !is_complex<To>::value)
    return static_cast<To>(value.real());
  else
    return static_cast<To>(value);
}
template <class To, class From> constexpr To bit_cast(const From &value) {
  return __builtin_bit_cast(To, value);
}
template <class T> C10_HOST_DEVICE T load(const void *from) {
  return *static_cast<const T *>(from);
}
template <class T> C10_HOST_DEVICE T load(const T *from) { return *from; }
} // namespace c10

namespace at {
template <class T> struct OpMathType {
  using type = ::warplint_torch::widened<T>;
};
template <> struct OpMathType<complex<Half>> {
  using type = complex<float>;
};
template <class T> using opmath_type = typename OpMathType<T>::type;

template <class T, bool OnDevice> struct AccumulateType {
  using type = std::conditional_t<
      std::is_integral<T>::value && !std::is_same<T, bool>::value, int64_t,
      std::conditional_t<!OnDevice && std::is_same<T, float>::value, double,
                         opmath_type<T>>>;
};
template <bool OnDevice> struct AccumulateType<__half, OnDevice> {
  using type = float;
};
template <class T, bool OnDevice>
using acc_type = typename AccumulateType<T, OnDevice>::type;

ScalarType toOpMathType(ScalarType),
    toAccumulateType(ScalarType, ::warplint_torch::Any);
} // namespace at

namespace torch::headeronly {
using at::acc_type, at::opmath_type;
}
