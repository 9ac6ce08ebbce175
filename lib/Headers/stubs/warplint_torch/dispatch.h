// The dispatch macros, which instantiate a launch for each element type.
#pragma once
#include "scalar_type.h"

namespace detail {
constexpr c10::ScalarType scalar_type(c10::ScalarType type) { return type; }
} // namespace detail

#define AT_DISPATCH_SWITCH(type, name, ...)                                    \
  [&] {                                                                        \
    switch (::c10::ScalarType(type)) {                                         \
      __VA_ARGS__ default : __builtin_trap(); }                                \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(scalar, alias, ...)                    \
  case scalar: {                                                               \
    using alias = ::c10::impl::ScalarTypeToCPPTypeT<scalar>;                   \
    return __VA_ARGS__();                                                      \
  }
#define AT_DISPATCH_CASE(scalar, ...)                                          \
  AT_PRIVATE_CASE_TYPE_USING_HINT(scalar, scalar_t, __VA_ARGS__)
#define AT_PRIVATE_CHECK_SELECTIVE_BUILD(scalar)
#define RECORD_KERNEL_FUNCTION_DTYPE(name, scalar)

#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
#define THO_PRIVATE_CASE_TYPE_USING_HINT AT_PRIVATE_CASE_TYPE_USING_HINT
#define THO_DISPATCH_SWITCH_TMPL(prelude, check, ...)                          \
  AT_DISPATCH_SWITCH(__VA_ARGS__)
#define THO_DISPATCH_CASE_TMPL(make_case, scalar, ...)                         \
  make_case(scalar, scalar_t, __VA_ARGS__)
#define THO_PRIVATE_CASE_TYPE_USING_HINT_TMPL(prelude, ...)                    \
  AT_PRIVATE_CASE_TYPE_USING_HINT(__VA_ARGS__)

#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__
#define THO_DISPATCH_V2_TMPL(make_switch, make_case, type, name, body, ...)    \
  make_switch(type, name, WARPLINT_EACH1(make_case, (body), __VA_ARGS__))
#define AT_DISPATCH_V2(type, name, body, ...)                                  \
  AT_DISPATCH_SWITCH(type, name, WARPLINT_CASES((body), __VA_ARGS__))
#define THO_DISPATCH_V2 AT_DISPATCH_V2

/// A case for each type. The body is in parentheses, to hide its commas.
#define WARPLINT_CASES(body, ...)                                              \
  WARPLINT_EACH1(AT_DISPATCH_CASE, body, __VA_ARGS__)
// A macro cannot call itself, so each type takes one of these.
// clang-format off
#define WARPLINT_EACH1(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH2(c, b, __VA_ARGS__))
#define WARPLINT_EACH2(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH3(c, b, __VA_ARGS__))
#define WARPLINT_EACH3(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH4(c, b, __VA_ARGS__))
#define WARPLINT_EACH4(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH5(c, b, __VA_ARGS__))
#define WARPLINT_EACH5(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH6(c, b, __VA_ARGS__))
#define WARPLINT_EACH6(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH7(c, b, __VA_ARGS__))
#define WARPLINT_EACH7(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH8(c, b, __VA_ARGS__))
#define WARPLINT_EACH8(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH9(c, b, __VA_ARGS__))
#define WARPLINT_EACH9(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH10(c, b, __VA_ARGS__))
#define WARPLINT_EACH10(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH11(c, b, __VA_ARGS__))
#define WARPLINT_EACH11(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH12(c, b, __VA_ARGS__))
#define WARPLINT_EACH12(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH13(c, b, __VA_ARGS__))
#define WARPLINT_EACH13(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH14(c, b, __VA_ARGS__))
#define WARPLINT_EACH14(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH15(c, b, __VA_ARGS__))
#define WARPLINT_EACH15(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH16(c, b, __VA_ARGS__))
#define WARPLINT_EACH16(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH17(c, b, __VA_ARGS__))
#define WARPLINT_EACH17(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH18(c, b, __VA_ARGS__))
#define WARPLINT_EACH18(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH19(c, b, __VA_ARGS__))
#define WARPLINT_EACH19(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH20(c, b, __VA_ARGS__))
#define WARPLINT_EACH20(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH21(c, b, __VA_ARGS__))
#define WARPLINT_EACH21(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH22(c, b, __VA_ARGS__))
#define WARPLINT_EACH22(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH23(c, b, __VA_ARGS__))
#define WARPLINT_EACH23(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH24(c, b, __VA_ARGS__))
#define WARPLINT_EACH24(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH25(c, b, __VA_ARGS__))
#define WARPLINT_EACH25(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH26(c, b, __VA_ARGS__))
#define WARPLINT_EACH26(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH27(c, b, __VA_ARGS__))
#define WARPLINT_EACH27(c, b, t, ...) \
  c(t, AT_WRAP b) __VA_OPT__(WARPLINT_EACH28(c, b, __VA_ARGS__))
#define WARPLINT_EACH28(c, b, t) c(t, AT_WRAP b)
// clang-format on

#define AT_FLOATING_TYPES ::c10::kDouble, ::c10::kFloat
#define AT_INTEGRAL_TYPES                                                      \
  ::c10::kByte, ::c10::kChar, ::c10::kInt, ::c10::kLong, ::c10::kShort
#define AT_COMPLEX_TYPES ::c10::kComplexDouble, ::c10::kComplexFloat
#define AT_QINT_TYPES ::c10::kQInt8, ::c10::kQUInt8, ::c10::kQInt32
#define AT_FLOAT8_TYPES                                                        \
  ::c10::kFloat8_e5m2, ::c10::kFloat8_e5m2fnuz, ::c10::kFloat8_e4m3fn,         \
      ::c10::kFloat8_e4m3fnuz, ::c10::kFloat8_e8m0fnu
#define AT_BAREBONES_UNSIGNED_TYPES                                            \
  ::c10::kUInt16, ::c10::kUInt32, ::c10::kUInt64
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_ALL_TYPES AT_INTEGRAL_TYPES, AT_FLOATING_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES

#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                               \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kInt, index_t, __VA_ARGS__)       \
          AT_PRIVATE_CASE_TYPE_USING_HINT(::c10::kLong, index_t, __VA_ARGS__))

// The older forms: a family of types, and those that the first arguments add.
#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                   \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...)                            \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, ...)                            \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, a)
#define AT_DISPATCH_FLOATING_TYPES_AND(a, type, name, ...)                     \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, ...)                        \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, a, b)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, type, name, ...)                 \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, ...)                     \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, a, b, c)
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, type, name, ...)              \
  AT_DISPATCH_SWITCH(                                                          \
      type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, ...)                  \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, a, b, c, d)
#define AT_DISPATCH_FLOATING_TYPES_AND4(a, b, c, d, type, name, ...)           \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, ...)               \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, a, b, c, d, e)
#define AT_DISPATCH_FLOATING_TYPES_AND5(a, b, c, d, e, type, name, ...)        \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, __VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                          \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, ::c10::kHalf)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(type, name, ...)                   \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(__VA_ARGS__))

#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                           \
  WARPLINT_CASES((__VA_ARGS__), ::c10::kHalf, ::c10::kBFloat16)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...)                    \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(__VA_ARGS__))

#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                    \
  WARPLINT_CASES((__VA_ARGS__), AT_COMPLEX_TYPES)
#define AT_DISPATCH_COMPLEX_TYPES(type, name, ...)                             \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, ...)                             \
  WARPLINT_CASES((__VA_ARGS__), AT_COMPLEX_TYPES, a)
#define AT_DISPATCH_COMPLEX_TYPES_AND(a, type, name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, __VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                       \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(type, name, ...)                \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, ...)               \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, a)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(a, type, name, ...)        \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, ...)            \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, a, b)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, type, name, ...)     \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, ...)         \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, a, b, c)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, type, name, ...)  \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, ...)      \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, a, b, c, d)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, type, name,    \
                                                    ...)                       \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(         \
                         a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, ...)   \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, a, b, c,  \
                 d, e)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, type, name, \
                                                    ...)                       \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(         \
                         a, b, c, d, e, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f,     \
                                                         ...)                  \
  WARPLINT_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, a, b, c,  \
                 d, e, f)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f, type,    \
                                                    name, ...)                 \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND6(         \
                         a, b, c, d, e, f, __VA_ARGS__))

#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                   \
  WARPLINT_CASES((__VA_ARGS__), AT_INTEGRAL_TYPES)
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...)                            \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, ...)                            \
  WARPLINT_CASES((__VA_ARGS__), AT_INTEGRAL_TYPES, a)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(a, type, name, ...)                     \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, __VA_ARGS__))

#define AT_DISPATCH_CASE_ALL_TYPES(...)                                        \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES)
#define AT_DISPATCH_ALL_TYPES(type, name, ...)                                 \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND(a, ...)                                 \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES, a)
#define AT_DISPATCH_ALL_TYPES_AND(a, type, name, ...)                          \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, ...)                             \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES, a, b)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, type, name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, ...)                          \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES, a, b, c)
#define AT_DISPATCH_ALL_TYPES_AND3(a, b, c, type, name, ...)                   \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, __VA_ARGS__))

#define AT_DISPATCH_CASE_ALL_TYPES_AND_HALF(...)                               \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES, ::c10::kHalf)
#define AT_DISPATCH_ALL_TYPES_AND_HALF(type, name, ...)                        \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_HALF(__VA_ARGS__))

#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                            \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(type, name, ...)                     \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, ...)                     \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(a, type, name, ...)              \
  AT_DISPATCH_SWITCH(                                                          \
      type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, ...)                 \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a, b)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(a, b, type, name, ...)          \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, ...)              \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a, b, c)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, type, name, ...)       \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, ...)           \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a, b, c, d)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, type, name, ...)    \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, ...)        \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a, b, c, d, e)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, type, name, ...) \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, ...)     \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a, b, c, d, e, f)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, type, name,   \
                                               ...)                            \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(              \
                         a, b, c, d, e, f, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, ...)  \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a, b, c, d, e, f, g)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, type,      \
                                               name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(              \
                         a, b, c, d, e, f, g, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND8(a, b, c, d, e, f, g, h,    \
                                                    ...)                       \
  WARPLINT_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, a, b, c, d, e, f, g, \
                 h)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND8(a, b, c, d, e, f, g, h, type,   \
                                               name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND8(              \
                         a, b, c, d, e, f, g, h, __VA_ARGS__))

#define AT_DISPATCH_CASE_QINT_TYPES(...)                                       \
  WARPLINT_CASES((__VA_ARGS__), AT_QINT_TYPES)
#define AT_DISPATCH_QINT_TYPES(type, name, ...)                                \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_QINT_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_QINT_TYPES_AND(a, ...)                                \
  WARPLINT_CASES((__VA_ARGS__), AT_QINT_TYPES, a)
#define AT_DISPATCH_QINT_TYPES_AND(a, type, name, ...)                         \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_QINT_TYPES_AND(a, __VA_ARGS__))

#define AT_DISPATCH_CASE_BIT_TYPES(...)                                        \
  WARPLINT_CASES((__VA_ARGS__), ::c10::kBits1x8, ::c10::kBits2x4,              \
                 ::c10::kBits4x2, ::c10::kBits8, ::c10::kBits16)
#define AT_DISPATCH_BIT_TYPES(type, name, ...)                                 \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_BIT_TYPES(__VA_ARGS__))
