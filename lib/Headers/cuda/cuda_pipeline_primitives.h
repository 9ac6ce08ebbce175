// The pipeline primitives.
#pragma once
#include "cuda_awbarrier_primitives.h"
#include "warplint/async_copy.h"

#define __WL_COPY_OR_ZERO(bytes)                                               \
  __WL_D void __nv_memcpy_async_shared_global_##bytes(                         \
      void *__to, const void *__from, unsigned __read) {                       \
    __warplint::__copy_or_zero<bytes>(__to, __from, __read);                   \
  }
__WL_COPY_OR_ZERO(4)
__WL_COPY_OR_ZERO(8)
__WL_COPY_OR_ZERO(16)

__WL_D void __pipeline_memcpy_async(void *__to, const void *__from,
                                    size_t __bytes, size_t __zeros = 0) {
  if (__bytes == 16)
    __nv_memcpy_async_shared_global_16(__to, __from, 16 - __zeros);
  else if (__bytes == 8)
    __nv_memcpy_async_shared_global_8(__to, __from, 8 - __zeros);
  else
    __nv_memcpy_async_shared_global_4(__to, __from, 4 - __zeros);
}
__WL_D void __pipeline_commit() { __warplint::__commit_copies(); }
__WL_D void __pipeline_wait_prior(size_t __pending) {
  __warplint::__await_at_most<8>(__pending);
}
__WL_D void __pipeline_arrive_on(__mbarrier_t *__b) {
  __WL_IF_ASYNC("cp.async.mbarrier.arrive.shared.b64 [%0];" : : __WL_MBARRIER);
}
