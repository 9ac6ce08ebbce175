// ATen's shuffles and votes, and its reductions over a warp or a block.
#pragma once
#include "streams.h"

namespace warplint_torch {
template <class T, class Shuffle> __device__ T shuffled(T value, Shuffle move) {
  if constexpr (c10::is_complex<T>::value)
    return {shuffled(value.real_, move), shuffled(value.imag_, move)};
  else if constexpr (is_narrow<T>)
    return T(move(unsigned(value.x)), T::from_bits());
  else
    return move(value);
}
} // namespace warplint_torch

#define WARPLINT_SHUFFLE(name, intrinsic)                                      \
  template <class T>                                                           \
  __device__ __forceinline__ T name(T value, int lane, int width = warpSize,   \
                                    unsigned mask = 0xffffffff) {              \
    return warplint_torch::shuffled(                                           \
        value, [=](auto part) { return intrinsic(mask, part, lane, width); }); \
  }
WARPLINT_SHUFFLE(WARP_SHFL, __shfl_sync)
WARPLINT_SHUFFLE(WARP_SHFL_XOR, __shfl_xor_sync)
WARPLINT_SHUFFLE(WARP_SHFL_UP, __shfl_up_sync)
WARPLINT_SHUFFLE(WARP_SHFL_DOWN, __shfl_down_sync)
#undef WARPLINT_SHUFFLE

__device__ __forceinline__ unsigned ACTIVE_MASK() { return __activemask(); }
__device__ __forceinline__ void WARP_SYNC(unsigned mask = 0xffffffff) {
  __syncwarp(mask);
}
__device__ __forceinline__ unsigned WARP_BALLOT(int vote,
                                                unsigned mask = 0xffffffff) {
  return __ballot_sync(mask, vote);
}
template <class T> __device__ __forceinline__ T doLdg(const T *from) {
  return __ldg(from);
}

namespace at::native::cuda_utils {
constexpr int kCUDABlockReduceNumThreads = 512;
constexpr int kCUDABlockReduceMaxThreads = C10_WARP_SIZE * C10_WARP_SIZE;

struct Block1D {
  static __device__ int Tid() { return threadIdx.x; }
  static __device__ int Warps() { return blockDim.x / C10_WARP_SIZE; }
};
struct Block2D {
  static __device__ int Tid() { return threadIdx.y * blockDim.x + threadIdx.x; }
  static __device__ int Warps() {
    return blockDim.x * blockDim.y / C10_WARP_SIZE;
  }
};

template <class T, class Op> __device__ T WarpReduce(T value, const Op &op) {
#pragma unroll
  for (int distance = C10_WARP_SIZE / 2; distance; distance /= 2)
    value = op.combine(value, op.warp_shfl_down(value, distance));
  return value;
}

/// Thread 0 gets the result. `partials` is shared, with an element a warp.
template <class T, class Op, class Block = Block1D>
__device__ T BlockReduce(T value, const Op &op, const T &neutral, T *partials) {
  const int thread = Block::Tid();
  value = WarpReduce(value, op);
  __syncthreads();
  if (thread % C10_WARP_SIZE == 0)
    partials[thread / C10_WARP_SIZE] = value;
  __syncthreads();
  value = thread < Block::Warps() ? partials[thread] : neutral;
  return thread < C10_WARP_SIZE ? WarpReduce(value, op) : value;
}

#define WARPLINT_REDUCTION(Name, neutral, combined)                            \
  template <class T> struct Name##Reduction {                                  \
    using Wide = ::warplint_torch::widened<T>;                                 \
    __device__ T combine(Wide a, Wide b) const { return combined; }            \
    __device__ T warp_shfl_down(T value, int distance) const {                 \
      return WARP_SHFL_DOWN(value, distance);                                  \
    }                                                                          \
  };                                                                           \
  template <class T> __device__ T WarpReduce##Name(T value) {                  \
    return WarpReduce(value, Name##Reduction<T>());                            \
  }                                                                            \
  template <class T, class Block = Block1D>                                    \
  __device__ T BlockReduce##Name(T value, T *partials) {                       \
    return BlockReduce<T, Name##Reduction<T>, Block>(value, {}, neutral,       \
                                                     partials);                \
  }
WARPLINT_REDUCTION(Sum, T(0), a + b)
WARPLINT_REDUCTION(Max, std::numeric_limits<T>::lowest(),
                   __builtin_elementwise_max(a, b))
#undef WARPLINT_REDUCTION
} // namespace at::native::cuda_utils
