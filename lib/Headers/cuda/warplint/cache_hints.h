// Loads and stores with a cache operator. Each is one access of the type's
// whole width. The toolkit's prelude includes this too, for those Clang lacks.
#pragma once
#include "support.h"

template <class _T, class... __None> __WL_D _T __ldg(const _T *__p, __None...) {
  using namespace __warplint;
  static_assert(sizeof(_T) <= 16 && sizeof(_T) == alignof(_T),
                "__ldg needs a type that one instruction can load");
  if constexpr (sizeof(_T) == 1)
    return __pun<_T>(__nvvm_ldg_uc((const __u8 *)__p));
  else if constexpr (sizeof(_T) == 2)
    return __pun<_T>(__nvvm_ldg_us((const __u16 *)__p));
  else if constexpr (sizeof(_T) == 4)
    return __pun<_T>(__nvvm_ldg_ui((const __u32 *)__p));
  else if constexpr (sizeof(_T) == 8 && !__is_class(_T))
    return __pun<_T>(__nvvm_ldg_ull((const __u64 *)__p));
  else if constexpr (sizeof(_T) == 8)
    return __pun<_T>(__nvvm_ldg_ui2((const __u32x2 *)__p));
  else
    return __pun<_T>(__nvvm_ldg_ui4((const __u32x4 *)__p));
}

#ifdef __WARPLINT_AMDGCN__
// On AMD these are plain accesses.
#define __WL_HINTED_LOAD(hint)                                                 \
  template <class _T> __WL_D _T __ld##hint(const _T *__p) { return *__p; }
#define __WL_HINTED_STORE(hint)                                                \
  template <class _T>                                                          \
  __WL_D void __st##hint(_T *__p, __warplint::__same<_T> __v) {                \
    *__p = __v;                                                                \
  }
#else
#define __WL_HINTED_LOAD(hint)                                                 \
  template <class _T, class... __None>                                         \
  __WL_D _T __ld##hint(const _T *__p, __None...) {                             \
    unsigned __w[4];                                                           \
    if constexpr (sizeof(_T) == 1)                                             \
      __asm__ volatile("ld.global." #hint ".u8 %0, [%1];"                      \
                       : "=r"(__w[0])                                          \
                       : "l"(__p));                                            \
    else if constexpr (sizeof(_T) == 2)                                        \
      __asm__ volatile("ld.global." #hint ".u16 %0, [%1];"                     \
                       : "=r"(__w[0])                                          \
                       : "l"(__p));                                            \
    else if constexpr (sizeof(_T) == 4)                                        \
      __asm__ volatile("ld.global." #hint ".u32 %0, [%1];"                     \
                       : "=r"(__w[0])                                          \
                       : "l"(__p));                                            \
    else if constexpr (sizeof(_T) == 8)                                        \
      __asm__ volatile("ld.global." #hint ".v2.b32 {%0, %1}, [%2];"            \
                       : "=r"(__w[0]), "=r"(__w[1])                            \
                       : "l"(__p));                                            \
    else                                                                       \
      __asm__ volatile("ld.global." #hint ".v4.b32 {%0, %1, %2, %3}, [%4];"    \
                       : "=r"(__w[0]), "=r"(__w[1]), "=r"(__w[2]),             \
                         "=r"(__w[3])                                          \
                       : "l"(__p));                                            \
    return __warplint::__pun<_T>(__w);                                         \
  }

#define __WL_HINTED_STORE(hint)                                                \
  template <class _T, class... __None>                                         \
  __WL_D void __st##hint(_T *__p, __warplint::__same<_T> __v, __None...) {     \
    unsigned __w[4] = {};                                                      \
    __builtin_memcpy(__w, (void *)&__v, sizeof(_T));                           \
    if constexpr (sizeof(_T) == 1)                                             \
      __asm__ volatile("st.global." #hint ".u8 [%0], %1;"                      \
                       :                                                       \
                       : "l"(__p), "r"(__w[0])                                 \
                       : "memory");                                            \
    else if constexpr (sizeof(_T) == 2)                                        \
      __asm__ volatile("st.global." #hint ".u16 [%0], %1;"                     \
                       :                                                       \
                       : "l"(__p), "r"(__w[0])                                 \
                       : "memory");                                            \
    else if constexpr (sizeof(_T) == 4)                                        \
      __asm__ volatile("st.global." #hint ".u32 [%0], %1;"                     \
                       :                                                       \
                       : "l"(__p), "r"(__w[0])                                 \
                       : "memory");                                            \
    else if constexpr (sizeof(_T) == 8)                                        \
      __asm__ volatile("st.global." #hint ".v2.b32 [%0], {%1, %2};"            \
                       :                                                       \
                       : "l"(__p), "r"(__w[0]), "r"(__w[1])                    \
                       : "memory");                                            \
    else                                                                       \
      __asm__ volatile("st.global." #hint ".v4.b32 [%0], {%1, %2, %3, %4};"    \
                       :                                                       \
                       : "l"(__p), "r"(__w[0]), "r"(__w[1]), "r"(__w[2]),      \
                         "r"(__w[3])                                           \
                       : "memory");                                            \
  }
#endif

__WL_HINTED_LOAD(ca)
__WL_HINTED_LOAD(cg)
__WL_HINTED_LOAD(cs)
__WL_HINTED_LOAD(lu)
__WL_HINTED_LOAD(cv)

__WL_HINTED_STORE(wb)
__WL_HINTED_STORE(cg)
__WL_HINTED_STORE(cs)
__WL_HINTED_STORE(wt)
