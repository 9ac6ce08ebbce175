// A 16-bit floating-point type, its pair type and their functions. Included
// once for half and once for bfloat16, with these macros set:
//
//   __WL_ONE, __WL_TWO     the two types
//   __WL_NATIVE            Clang's type of the same format
//   __WL_PTX               the format's name in PTX
//   __WL_NAME(pre, post)   pastes the format's name between its arguments
//   __WL_RAW1, __WL_RAW2   the types that expose the bits

struct __align__(2) __WL_RAW1 {
  unsigned short x;
};
struct __align__(4) __WL_RAW2 {
  unsigned short x, y;
};

struct __align__(2) __WL_ONE {
  __WL_NATIVE __value;

  __WL_ONE() = default;
  __WL_HD constexpr __WL_ONE(const __WL_RAW1 &__raw)
      : __value(__builtin_bit_cast(__WL_NATIVE, __raw.x)) {}
  __WL_HD operator __WL_RAW1() const {
    return {__builtin_bit_cast(unsigned short, __value)};
  }
  __WL_HD operator __WL_RAW1() const volatile {
    return {__builtin_bit_cast(unsigned short, +__value)};
  }
  __WL_HD __WL_ONE &operator=(const __WL_RAW1 &__raw) {
    return *this = __WL_ONE(__raw);
  }
  __WL_HD volatile __WL_ONE &operator=(const __WL_RAW1 &__raw) volatile {
    __value = __WL_ONE(__raw).__value;
    return *this;
  }

#ifndef __WL_NO_CONVERSIONS
#define __WL_CONVERTS(T)                                                       \
  __WL_HD __WL_ONE(T __v) : __value(__v) {}                                    \
  __WL_HD __WL_ONE &operator=(T __v) {                                         \
    __value = __v;                                                             \
    return *this;                                                              \
  }
#define __WL_CONVERTS_BACK(T)                                                  \
  __WL_HD operator T() const { return __value; }
#define __WL_CONVERTS_BOTH(T) __WL_CONVERTS(T) __WL_CONVERTS_BACK(T)
  __WL_CONVERTS(double)
  __WL_CONVERTS_BOTH(float)
  __WL_CONVERTS_BOTH(short)
  __WL_CONVERTS_BOTH(unsigned short)
  __WL_CONVERTS_BOTH(int)
  __WL_CONVERTS_BOTH(unsigned)
  __WL_CONVERTS_BOTH(long)
  __WL_CONVERTS_BOTH(unsigned long)
  __WL_CONVERTS_BOTH(long long)
  __WL_CONVERTS_BOTH(unsigned long long)
  __WL_CONVERTS_BACK(char)
  __WL_CONVERTS_BACK(signed char)
  __WL_CONVERTS_BACK(unsigned char)
  __WL_CONVERTS_BACK(bool)
#endif

#if __cplusplus >= 201703L
  // The bits, under the name by which libcu++ reaches them.
  __declspec(property(get = __bits, put = __set_bits)) unsigned short __x;
  __WL_HD constexpr unsigned short __bits() const {
    return __builtin_bit_cast(unsigned short, __value);
  }
  __WL_HD constexpr void __set_bits(unsigned short __v) {
    __value = __builtin_bit_cast(__WL_NATIVE, __v);
  }
#endif

  static __WL_HD __WL_ONE __of(__WL_NATIVE __v) {
    __WL_ONE __r;
    __r.__value = __v;
    return __r;
  }
};

// A copy moves a vector, which the optimiser does not split as it would the two
// members: it stays one 4-byte access.
struct __align__(4) __attribute__((trivial_abi)) __WL_TWO {
  __WL_ONE x, y;
  typedef __WL_NATIVE __pair __attribute__((ext_vector_type(2), may_alias));

  __WL_TWO() = default;
  __WL_HD constexpr __WL_TWO(const __WL_ONE &__x, const __WL_ONE &__y)
      : x(__x), y(__y) {}
  __WL_HD __WL_TWO(const __WL_TWO &__o) { *(__pair *)this = __o.__both(); }
  __WL_HD __WL_TWO(const __WL_RAW2 &__raw) {
    *(__pair *)this = *(const __pair *)&__raw;
  }
  __WL_HD __WL_TWO &operator=(const __WL_TWO &__o) {
    *(__pair *)this = __o.__both();
    return *this;
  }
  __WL_HD operator __WL_RAW2() const {
    return __builtin_bit_cast(__WL_RAW2, __both());
  }

  __WL_HD __pair __both() const { return *(const __pair *)this; }
  static __WL_HD __WL_TWO __of(__pair __v) {
    __WL_TWO __r;
    *(__pair *)&__r = __v;
    return __r;
  }
};

// Conversions. The rounding mode changes no address and no register.
#define __WL_CONVERT(mode, name, T)                                            \
  __WL_HD __WL_ONE __WL_NAME(__##name##2, mode)(T __v) {                       \
    return __WL_ONE::__of(__v);                                                \
  }
#define __WL_CONVERT_BACK(mode, name, T, round)                                \
  __WL_HD T __WL_NAME(__, 2##name##mode)(__WL_ONE __v) {                       \
    return __builtin_##round((float)__v.__value);                              \
  }
#define __WL_CONVERT_MODES(name, T)                                            \
  __WL_CONVERT(_rn, name, T)                                                   \
  __WL_CONVERT(_rz, name, T)                                                   \
  __WL_CONVERT(_rd, name, T)                                                   \
  __WL_CONVERT(_ru, name, T)
#define __WL_CONVERT_INTEGER(name, T)                                          \
  __WL_CONVERT_MODES(name, T)                                                  \
  __WL_CONVERT_BACK(_rn, name, T, rintf)                                       \
  __WL_CONVERT_BACK(_rz, name, T, truncf)                                      \
  __WL_CONVERT_BACK(_rd, name, T, floorf)                                      \
  __WL_CONVERT_BACK(_ru, name, T, ceilf)
__WL_CONVERT(, float, float)
__WL_CONVERT(, double, double)
__WL_CONVERT_MODES(float, float)
__WL_CONVERT_INTEGER(short, short)
__WL_CONVERT_INTEGER(ushort, unsigned short)
__WL_CONVERT_INTEGER(int, int)
__WL_CONVERT_INTEGER(uint, unsigned)
__WL_CONVERT_INTEGER(ll, long long)
__WL_CONVERT_INTEGER(ull, unsigned long long)
__WL_CONVERT_BACK(_rz, char, signed char, truncf)
__WL_CONVERT_BACK(_rz, uchar, unsigned char, truncf)

__WL_HD float __WL_NAME(__, 2float)(__WL_ONE __a) { return __a.__value; }
__WL_HD short __WL_NAME(__, _as_short)(__WL_ONE __a) {
  return __builtin_bit_cast(short, __a.__value);
}
__WL_HD unsigned short __WL_NAME(__, _as_ushort)(__WL_ONE __a) {
  return __builtin_bit_cast(short, __a.__value);
}
__WL_HD __WL_ONE __WL_NAME(__ushort_as_, )(unsigned short __a) {
  return __WL_ONE::__of(__builtin_bit_cast(__WL_NATIVE, __a));
}
__WL_HD __WL_ONE __WL_NAME(__short_as_, )(short __a) {
  return __WL_ONE::__of(__builtin_bit_cast(__WL_NATIVE, __a));
}

__WL_HD __WL_TWO __WL_NAME(make_, 2)(__WL_ONE __a, __WL_ONE __b) {
  return __WL_TWO::__of({__a.__value, __b.__value});
}
__WL_HD __WL_TWO __WL_NAME(__halves2, 2)(__WL_ONE __a, __WL_ONE __b) {
  return __WL_TWO::__of({__a.__value, __b.__value});
}
__WL_HD __WL_TWO __WL_NAME(__floats2, 2_rn)(float __a, float __b) {
  return __WL_TWO::__of({(__WL_NATIVE)__a, (__WL_NATIVE)__b});
}
__WL_HD __WL_TWO __WL_NAME(__float2, 2_rn)(float __a) {
  return __WL_TWO::__of((__WL_NATIVE)__a);
}
__WL_HD __WL_TWO __WL_NAME(__float22, 2_rn)(float2 __a) {
  return __WL_NAME(__floats2, 2_rn)(__a.x, __a.y);
}
__WL_HD float __low2float(__WL_TWO __a) { return __a.__both().x; }
__WL_HD float __high2float(__WL_TWO __a) { return __a.__both().y; }
__WL_HD float2 __WL_NAME(__, 22float2)(__WL_TWO __a) {
  return {__low2float(__a), __high2float(__a)};
}
__WL_HD __WL_ONE __WL_NAME(__low2, )(__WL_TWO __a) {
  return __WL_ONE::__of(__a.__both().x);
}
__WL_HD __WL_ONE __WL_NAME(__high2, )(__WL_TWO __a) {
  return __WL_ONE::__of(__a.__both().y);
}
__WL_HD __WL_TWO __WL_NAME(__low2, 2)(__WL_TWO __a) {
  return __WL_TWO::__of(__a.__both().xx);
}
__WL_HD __WL_TWO __WL_NAME(__high2, 2)(__WL_TWO __a) {
  return __WL_TWO::__of(__a.__both().yy);
}
__WL_HD __WL_TWO __lowhigh2highlow(__WL_TWO __a) {
  return __WL_TWO::__of(__a.__both().yx);
}
__WL_HD __WL_TWO __WL_NAME(__lows2, 2)(__WL_TWO __a, __WL_TWO __b) {
  return __WL_TWO::__of({__a.__both().x, __b.__both().x});
}
__WL_HD __WL_TWO __WL_NAME(__highs2, 2)(__WL_TWO __a, __WL_TWO __b) {
  return __WL_TWO::__of({__a.__both().y, __b.__both().y});
}

// Arithmetic. Each macro defines a function for one value and one for a pair,
// from an expression in `__x`, `__y` and `__z`.
#define __WL_UNARY(one, two, expression)                                       \
  __WL_HD __WL_ONE one(__WL_ONE __a) {                                         \
    auto __x = __a.__value;                                                    \
    return __WL_ONE::__of(expression);                                         \
  }                                                                            \
  __WL_HD __WL_TWO two(__WL_TWO __a) {                                         \
    auto __x = __a.__both();                                                   \
    return __WL_TWO::__of(expression);                                         \
  }
#define __WL_BINARY(one, two, expression)                                      \
  __WL_HD __WL_ONE one(__WL_ONE __a, __WL_ONE __b) {                           \
    auto __x = __a.__value, __y = __b.__value;                                 \
    return __WL_ONE::__of(expression);                                         \
  }                                                                            \
  __WL_HD __WL_TWO two(__WL_TWO __a, __WL_TWO __b) {                           \
    auto __x = __a.__both(), __y = __b.__both();                               \
    return __WL_TWO::__of(expression);                                         \
  }
#define __WL_FUSED(suffix, finish)                                             \
  __WL_D __WL_ONE __hfma##suffix(__WL_ONE __a, __WL_ONE __b, __WL_ONE __c) {   \
    auto __x =                                                                 \
        __builtin_elementwise_fma(__a.__value, __b.__value, __c.__value);      \
    return __WL_ONE::__of(finish(__x));                                        \
  }                                                                            \
  __WL_D __WL_TWO __hfma2##suffix(__WL_TWO __a, __WL_TWO __b, __WL_TWO __c) {  \
    auto __x =                                                                 \
        __builtin_elementwise_fma(__a.__both(), __b.__both(), __c.__both());   \
    return __WL_TWO::__of(finish(__x));                                        \
  }
#define __WL_RELU(v) __builtin_elementwise_max(v, (decltype(__x))0)
#define __WL_SATURATE(v)                                                       \
  __builtin_elementwise_min(__WL_RELU(v), (decltype(__x))1)
#define __WL_BASIC(name, op)                                                   \
  __WL_BINARY(name, name##2, __x op __y)                                       \
  __WL_BINARY(name##_rn, name##2_rn, __x op __y)                               \
  __WL_BINARY(name##_sat, name##2_sat, __WL_SATURATE(__x op __y))
__WL_BASIC(__hadd, +)
__WL_BASIC(__hsub, -)
__WL_BASIC(__hmul, *)
__WL_BINARY(__hdiv, __h2div, __x / __y)
__WL_BINARY(__hmin, __hmin2, __builtin_elementwise_min(__x, __y))
__WL_BINARY(__hmax, __hmax2, __builtin_elementwise_max(__x, __y))
__WL_BINARY(__hmin_nan, __hmin2_nan, __builtin_elementwise_minimum(__x, __y))
__WL_BINARY(__hmax_nan, __hmax2_nan, __builtin_elementwise_maximum(__x, __y))
__WL_UNARY(__hneg, __hneg2, -__x)
__WL_UNARY(__habs, __habs2, __builtin_elementwise_abs(__x))
__WL_UNARY(hceil, h2ceil, __builtin_elementwise_ceil(__x))
__WL_UNARY(hfloor, h2floor, __builtin_elementwise_floor(__x))
__WL_UNARY(hrint, h2rint, __builtin_elementwise_rint(__x))
__WL_UNARY(htrunc, h2trunc, __builtin_elementwise_trunc(__x))
__WL_FUSED(, )
__WL_FUSED(_sat, __WL_SATURATE)
__WL_FUSED(_relu, __WL_RELU)
__WL_D __WL_TWO __hcmadd(__WL_TWO __a, __WL_TWO __b, __WL_TWO __c) {
  auto __x = __a.__both(), __y = __b.__both();
  return __WL_TWO::__of(__c.__both() + __x.xx * __y +
                        __x.yy * __WL_TWO::__pair{-__y.y, __y.x});
}

// The hardware computes these in single precision.
#define __WL_THROUGH_FLOAT(name, function)                                     \
  __WL_D __WL_ONE h##name(__WL_ONE __a) {                                      \
    return __WL_ONE::__of(function((float)__a.__value));                       \
  }                                                                            \
  __WL_D __WL_TWO h2##name(__WL_TWO __a) {                                     \
    return __WL_NAME(__floats2, 2_rn)(function(__low2float(__a)),              \
                                      function(__high2float(__a)));            \
  }
__WL_THROUGH_FLOAT(cos, __cosf)
__WL_THROUGH_FLOAT(exp, __expf)
__WL_THROUGH_FLOAT(exp10, __exp10f)
__WL_THROUGH_FLOAT(exp2, exp2f)
__WL_THROUGH_FLOAT(log, __logf)
__WL_THROUGH_FLOAT(log10, __log10f)
__WL_THROUGH_FLOAT(log2, __log2f)
__WL_THROUGH_FLOAT(rcp, __nvvm_rcp_approx_ftz_f)
__WL_THROUGH_FLOAT(rsqrt, rsqrtf)
__WL_THROUGH_FLOAT(sin, __sinf)
__WL_THROUGH_FLOAT(sqrt, __nvvm_sqrt_approx_f)
__WL_THROUGH_FLOAT(tanh, tanhf)
__WL_THROUGH_FLOAT(tanh_approx, __tanhf)

// Comparisons. `invert` turns an ordered one into its unordered opposite.
#define __WL_COMPARE(name, invert, test)                                       \
  __WL_HD bool __h##name(__WL_ONE __a, __WL_ONE __b) {                         \
    auto __x = __a.__value, __y = __b.__value;                                 \
    return invert(test);                                                       \
  }                                                                            \
  __WL_HD unsigned __h##name##2_mask(__WL_TWO __a, __WL_TWO __b) {             \
    return __h##name(__a.x, __b.x) * 0xffffu |                                 \
           __h##name(__a.y, __b.y) * 0xffff0000u;                              \
  }                                                                            \
  __WL_HD bool __hb##name##2(__WL_TWO __a, __WL_TWO __b) {                     \
    return __h##name(__a.x, __b.x) & __h##name(__a.y, __b.y);                  \
  }                                                                            \
  __WL_HD __WL_TWO __h##name##2(__WL_TWO __a, __WL_TWO __b) {                  \
    return __WL_NAME(__floats2, 2_rn)(__h##name(__a.x, __b.x),                 \
                                      __h##name(__a.y, __b.y));                \
  }
#define __WL_COMPARE_BOTH(name, opposite, test)                                \
  __WL_COMPARE(name, , test)                                                   \
  __WL_COMPARE(opposite, !, test)
__WL_COMPARE_BOTH(eq, neu, __x == __y)
__WL_COMPARE_BOTH(ne, equ, (__x < __y) | (__x > __y))
__WL_COMPARE_BOTH(lt, geu, __x < __y)
__WL_COMPARE_BOTH(le, gtu, __x <= __y)
__WL_COMPARE_BOTH(gt, leu, __x > __y)
__WL_COMPARE_BOTH(ge, ltu, __x >= __y)
__WL_HD bool __hisnan(__WL_ONE __a) { return __hneu(__a, __a); }
__WL_HD __WL_TWO __hisnan2(__WL_TWO __a) { return __hneu2(__a, __a); }
__WL_HD int __hisinf(__WL_ONE __a) {
  return __builtin_isinf_sign((float)__a.__value);
}

#define __WL_ASSIGNING(T, op, function)                                        \
  __WL_HD T operator op(const T &__a, const T &__b) {                          \
    return function(__a, __b);                                                 \
  }                                                                            \
  __WL_HD T &operator op## = (T & __a, const T &__b) {                         \
    return __a = function(__a, __b);                                           \
  }
#define __WL_STEPPING(T, op, function, one)                                    \
  __WL_HD T &operator op(T &__a) { return __a = function(__a, one); }          \
  __WL_HD T operator op(T &__a, int) {                                         \
    T __old = __a;                                                             \
    op __a;                                                                    \
    return __old;                                                              \
  }
#define __WL_RELATION(T, op, function)                                         \
  __WL_HD bool operator op(const T &__a, const T &__b) {                       \
    return function(__a, __b);                                                 \
  }
#define __WL_OPERATORS(T, two, div, all)                                       \
  __WL_ASSIGNING(T, +, __hadd##two)                                            \
  __WL_ASSIGNING(T, -, __hsub##two)                                            \
  __WL_ASSIGNING(T, *, __hmul##two)                                            \
  __WL_ASSIGNING(T, /, div)                                                    \
  __WL_STEPPING(T, ++, __hadd##two, T::__of(1))                                \
  __WL_STEPPING(T, --, __hsub##two, T::__of(1))                                \
  __WL_RELATION(T, ==, all##eq##two)                                           \
  __WL_RELATION(T, !=, all##neu##two)                                          \
  __WL_RELATION(T, <, all##lt##two)                                            \
  __WL_RELATION(T, <=, all##le##two)                                           \
  __WL_RELATION(T, >, all##gt##two)                                            \
  __WL_RELATION(T, >=, all##ge##two)                                           \
  __WL_HD T operator+(const T &__a) { return __a; }                            \
  __WL_HD T operator-(const T &__a) { return __hneg##two(__a); }
#ifndef __WL_NO_OPERATORS1
__WL_OPERATORS(__WL_ONE, , __hdiv, __h)
#endif
#ifndef __WL_NO_OPERATORS2
__WL_OPERATORS(__WL_TWO, 2, __h2div, __hb)
#endif

__WL_SHUFFLES(__WL_ONE)
__WL_SHUFFLES(__WL_TWO)

// Templates, because code for older GPUs defines these itself.
template <class = void> __WL_D __WL_ONE atomicAdd(__WL_ONE *__p, __WL_ONE __v) {
  return __WL_ONE::__of(
      __atomic_fetch_add(&__p->__value, __v.__value, __ATOMIC_RELAXED));
}
template <class = void> __WL_D __WL_TWO atomicAdd(__WL_TWO *__p, __WL_TWO __v) {
  unsigned __old;
#ifdef __WARPLINT_AMDGCN__
  __old =
      (__is_same(__WL_TWO::__pair, __warplint_f16x2)
           ? __warplint_add_f16x2
           : __warplint_add_bf16x2)(__p, __builtin_bit_cast(int, __v.__both()));
#elif __CUDA_ARCH__ < 900
  // Only sm_90 has the instruction for bf16, but the function is older. This
  // makes the same access.
  __asm__ volatile("atom.add.noftz.f16x2 %0, [%1], %2;"
                   : "=r"(__old)
                   : "l"(__p), "r"(__builtin_bit_cast(unsigned, __v.__both()))
                   : "memory");
#else
  __asm__ volatile("atom.add.noftz." __WL_PTX "x2 %0, [%1], %2;"
                   : "=r"(__old)
                   : "l"(__p), "r"(__builtin_bit_cast(unsigned, __v.__both()))
                   : "memory");
#endif
  return __WL_TWO::__of(__builtin_bit_cast(__WL_TWO::__pair, __old));
}

#undef __WL_ONE
#undef __WL_TWO
#undef __WL_NATIVE
#undef __WL_PTX
#undef __WL_NAME
#undef __WL_RAW1
#undef __WL_RAW2
#undef __WL_NO_CONVERSIONS
#undef __WL_NO_OPERATORS1
#undef __WL_NO_OPERATORS2
