// The memory barrier primitives, as mbarrier instructions.
#pragma once
#include "warplint/threads.h"

typedef uint64_t __mbarrier_t, __mbarrier_token_t;

#ifndef __WARPLINT_AMDGCN__
#define __WL_MBARRIER "r"((unsigned)__cvta_generic_to_shared(__b))

__WL_HD uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }
__WL_D void __mbarrier_init(__mbarrier_t *__b, uint32_t __count) {
  __asm__ volatile("mbarrier.init.shared.b64 [%0], %1;"
                   :
                   : __WL_MBARRIER, "r"(__count)
                   : "memory");
}
__WL_D void __mbarrier_inval(__mbarrier_t *__b) {
  __asm__ volatile("mbarrier.inval.shared.b64 [%0];"
                   :
                   : __WL_MBARRIER
                   : "memory");
}
__WL_D uint32_t __mbarrier_token_pending_count(__mbarrier_token_t __token) {
  uint32_t __count;
  __asm__("mbarrier.pending_count.b64 %0, %1;" : "=r"(__count) : "l"(__token));
  return __count;
}

#define __WL_MBARRIER_ARRIVE(name, op)                                         \
  __WL_D __mbarrier_token_t __mbarrier_##name(__mbarrier_t *__b) {             \
    __mbarrier_token_t __token;                                                \
    __asm__ volatile("mbarrier." op ".shared.b64 %0, [%1];"                    \
                     : "=l"(__token)                                           \
                     : __WL_MBARRIER                                           \
                     : "memory");                                              \
    return __token;                                                            \
  }
__WL_MBARRIER_ARRIVE(arrive, "arrive")
__WL_MBARRIER_ARRIVE(arrive_and_drop, "arrive_drop")

#define __WL_MBARRIER_WAIT(op, operands, ...)                                  \
  unsigned __done;                                                             \
  __asm__ volatile("{ .reg .pred p; mbarrier." op                              \
                   ".shared.b64 p, [%1], " operands                            \
                   "; selp.u32 %0, 1, 0, p; }"                                 \
                   : "=r"(__done)                                              \
                   : __WL_MBARRIER, __VA_ARGS__                                \
                   : "memory");                                                \
  return __done
__WL_D bool __mbarrier_test_wait(__mbarrier_t *__b,
                                 __mbarrier_token_t __token) {
  __WL_MBARRIER_WAIT("test_wait", "%2", "l"(__token));
}
__WL_D bool __mbarrier_test_wait_parity(__mbarrier_t *__b, bool __phase) {
  __WL_MBARRIER_WAIT("test_wait.parity", "%2", "r"((unsigned)__phase));
}
// Before sm_90 there is no instruction that waits.
__WL_D bool __mbarrier_try_wait(__mbarrier_t *__b, __mbarrier_token_t __token,
                                uint32_t __ns) {
#if __CUDA_ARCH__ >= 900
  __WL_MBARRIER_WAIT("try_wait", "%2, %3", "l"(__token), "r"(__ns));
#else
  return __mbarrier_test_wait(__b, __token);
#endif
}
__WL_D bool __mbarrier_try_wait_parity(__mbarrier_t *__b, bool __phase,
                                       uint32_t __ns) {
#if __CUDA_ARCH__ >= 900
  __WL_MBARRIER_WAIT("try_wait.parity", "%2, %3", "r"((unsigned)__phase),
                     "r"(__ns));
#else
  return __mbarrier_test_wait_parity(__b, __phase);
#endif
}
#endif
