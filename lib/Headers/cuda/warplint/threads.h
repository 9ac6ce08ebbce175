// A thread's place in the grid, barriers, fences and address spaces.
#pragma once
#include "vectors.h"

// Properties turn `threadIdx.x` into one read of a special register, with no
// object in memory.
#define __WL_COORDINATE(reg, axis)                                             \
  __declspec(property(get = __get_##axis)) unsigned axis;                      \
  static __WL_D unsigned __get_##axis() {                                      \
    return __nvvm_read_ptx_sreg_##reg##_##axis();                              \
  }
#define __WL_COORDINATES(name, reg)                                            \
  struct __warplint_##name {                                                   \
    __WL_COORDINATE(reg, x)                                                    \
    __WL_COORDINATE(reg, y)                                                    \
    __WL_COORDINATE(reg, z)                                                    \
    __WL_D operator uint3() const { return {x, y, z}; }                        \
    __WL_D operator dim3() const { return {x, y, z}; }                         \
  };                                                                           \
  extern const __device__ __attribute__((weak)) __warplint_##name name;

__WL_COORDINATES(threadIdx, tid)
__WL_COORDINATES(blockIdx, ctaid)
__WL_COORDINATES(blockDim, ntid)
__WL_COORDINATES(gridDim, nctaid)
constexpr int warpSize = __WARPLINT_WARP_SIZE__;

// __syncthreads itself is built into Clang.
__WL_D int __syncthreads_count(int __p) { return __nvvm_bar0_popc(__p); }
__WL_D int __syncthreads_and(int __p) { return __nvvm_bar0_and(__p); }
__WL_D int __syncthreads_or(int __p) { return __nvvm_bar0_or(__p); }
__WL_D void __barrier_sync(unsigned __id) { __nvvm_barrier_sync(__id); }
__WL_D void __barrier_sync_count(unsigned __id, unsigned __n) {
  __nvvm_barrier_sync_cnt(__id, __n);
}
__WL_D void __threadfence_block() { __nvvm_membar_cta(); }
__WL_D void __threadfence() { __nvvm_membar_gl(); }
__WL_D void __threadfence_system() { __nvvm_membar_sys(); }
__WL_D void __threadfence_cluster() { __nvvm_fence_sc_cluster(); }
__WL_D void __nanosleep(unsigned __ns) { __nvvm_nanosleep(__ns); }
__WL_D __attribute__((noreturn)) void __trap() { __builtin_trap(); }
__WL_D void __brkpt(int = 0) { __asm__ volatile("brkpt;"); }
__WL_D void __prof_trigger(int) { __asm__ volatile("pmevent 0;"); }

__WL_D void cudaGridDependencySynchronize() {
  __asm__ volatile("griddepcontrol.wait;" ::: "memory");
}
__WL_D void cudaTriggerProgrammaticLaunchCompletion() {
  __asm__ volatile("griddepcontrol.launch_dependents;");
}

#define __WL_ADDRESS_SPACE(Name, name, test, number)                           \
  __WL_D unsigned __is##Name(const void *__p) { return test(__p); }            \
  __WL_D size_t __cvta_generic_to_##name(const void *__p) {                    \
    return (size_t)(const void __attribute__((address_space(number))) *)__p;   \
  }                                                                            \
  __WL_D void *__cvta_##name##_to_generic(size_t __p) {                        \
    return (void *)(void __attribute__((address_space(number))) *)__p;         \
  }
__WL_ADDRESS_SPACE(Global, global, __nvvm_isspacep_global, 1)
__WL_ADDRESS_SPACE(Shared, shared, __nvvm_isspacep_shared, 3)
__WL_ADDRESS_SPACE(Constant, constant, __nvvm_isspacep_const, 4)
__WL_ADDRESS_SPACE(Local, local, __nvvm_isspacep_local, 5)

__WL_D unsigned __nvvm_get_smem_pointer(void *__p) {
  return __cvta_generic_to_shared(__p);
}

#ifndef __WARPLINT_AMDGCN__
__WL_D unsigned __isGridConstant(const void *__p) {
  unsigned __is;
  __asm__("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }"
          : "=r"(__is)
          : "l"(__p));
  return __is;
}
__WL_D size_t __cvta_generic_to_grid_constant(const void *__p) {
  size_t __address;
  __asm__("cvta.to.param.u64 %0, %1;" : "=l"(__address) : "l"(__p));
  return __address;
}
__WL_D void *__cvta_grid_constant_to_generic(size_t __address) {
  void *__p;
  __asm__("cvta.param.u64 %0, %1;" : "=l"(__p) : "l"(__address));
  return __p;
}
#endif

// A cache policy changes no address.
__WL_D void *__nv_associate_access_property(const void *__p,
                                            unsigned long long) {
  return (void *)__p;
}
