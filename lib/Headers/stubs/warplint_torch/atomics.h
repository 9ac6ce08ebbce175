// ATen's atomics, for every element type. Where the hardware has none and ATen
// retries a compare-and-swap, the first try stands for the loop.
#pragma once
#include "streams.h"

namespace warplint_torch {
template <class T> using Same = typename std::common_type<T>::type;

template <class T, class Update> __device__ T swap_in(T *at, Update update) {
  using Word = std::conditional_t<
      sizeof(T) == 1, uint8_t,
      std::conditional_t<
          sizeof(T) == 2, uint16_t,
          std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;
  const Word old = *reinterpret_cast<Word *>(at);
  const T updated = update(__builtin_bit_cast(T, old));
  return __builtin_bit_cast(
      T, __sync_val_compare_and_swap(reinterpret_cast<Word *>(at), old,
                                     __builtin_bit_cast(Word, updated)));
}

template <class T> __device__ T add(T *at, T value) {
  if constexpr (c10::is_complex<T>::value)
    return {add(&at->real_, value.real_), add(&at->imag_, value.imag_)};
  else if constexpr (std::is_floating_point<T>::value)
    return ::atomicAdd(at, value);
  else if constexpr (std::is_integral<T>::value && sizeof(T) >= 4)
    return __atomic_fetch_add(at, value, __ATOMIC_RELAXED);
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
  else if constexpr (std::is_same<T, c10::Half>::value)
    return ::atomicAdd(reinterpret_cast<__half *>(at), value.operator __half());
#endif
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
  else if constexpr (std::is_same<T, c10::BFloat16>::value)
    return ::atomicAdd(reinterpret_cast<__nv_bfloat16 *>(at),
                       value.operator __nv_bfloat16());
#endif
  else
    return swap_in(at, [=](T old) { return old + value; });
}
} // namespace warplint_torch

template <class T>
__device__ T gpuAtomicAdd(T *at, warplint_torch::Same<T> value) {
  return warplint_torch::add(at, value);
}
template <class T>
__device__ void gpuAtomicAddNoReturn(T *at, warplint_torch::Same<T> value) {
  warplint_torch::add(at, value);
}
template <class T>
__device__ T gpuAtomicMul(T *at, warplint_torch::Same<T> value) {
  return warplint_torch::swap_in(at, [=](T old) { return old * value; });
}
template <class T>
__device__ T gpuAtomicMax(T *at, warplint_torch::Same<T> value) {
  return warplint_torch::swap_in(at, [=](warplint_torch::widened<T> old) {
    return __builtin_elementwise_max(old, decltype(old)(value));
  });
}
template <class T>
__device__ T gpuAtomicMin(T *at, warplint_torch::Same<T> value) {
  return warplint_torch::swap_in(at, [=](warplint_torch::widened<T> old) {
    return __builtin_elementwise_min(old, decltype(old)(value));
  });
}

// The pack is always empty. It lets an extension's own overload win.
#define WARPLINT_ATOMIC_ADD(T)                                                 \
  template <class... None> __device__ T atomicAdd(T *at, T value, None...) {   \
    return warplint_torch::add(at, value);                                     \
  }
WARPLINT_ATOMIC_ADD(c10::Half)
WARPLINT_ATOMIC_ADD(c10::BFloat16)
WARPLINT_ATOMIC_ADD(bool)
WARPLINT_ATOMIC_ADD(uint8_t)
WARPLINT_ATOMIC_ADD(int8_t)
WARPLINT_ATOMIC_ADD(int16_t)
WARPLINT_ATOMIC_ADD(int64_t)
#undef WARPLINT_ATOMIC_ADD

namespace at::native {
/// ATen may widen a 16-bit addition to the aligned pair, in the same sector.
template <class T, class Index>
__device__ void fastAtomicAdd(T *base, Index index, Index count, T value,
                              bool may_widen) {
  ::warplint_torch::add(base + index, value);
}
template <class T, class Index>
__device__ void fastSpecializedAtomicAdd(T *base, Index index, Index count,
                                         T value) {
  ::warplint_torch::add(base + index, value);
}
} // namespace at::native

namespace torch::headeronly {
using at::native::fastAtomicAdd, at::native::fastSpecializedAtomicAdd;
}
