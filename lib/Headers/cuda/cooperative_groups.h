// Cooperative groups, made of special registers, shuffles and barriers.
#pragma once
#define _COOPERATIVE_GROUPS_H_
#include "warplint/std_traits.h"

// This and `details` are not documented, but hand-written grid barriers use
// them.
#define _CG_ASM_PTR_CONSTRAINT "l"

namespace cooperative_groups {
namespace details {
__WL_D bool bar_has_flipped(unsigned __before, unsigned __now) {
  return (int)(__before ^ __now) < 0;
}
} // namespace details
namespace __detail {
__WL_D unsigned __flatten(dim3 __i, dim3 __n) {
  return (__i.z * __n.y + __i.y) * __n.x + __i.x;
}
__WL_D unsigned __volume(dim3 __n) { return __n.x * __n.y * __n.z; }
__WL_D unsigned __rank() { return __flatten(threadIdx, blockDim); }
__WL_D unsigned __lane() { return __warplint::__lane_index(); }
constexpr __warplint_lanes __all_lanes = ~0ull >> (64 - warpSize);
__WL_D __warplint_lanes __lanes_below(unsigned __lane) {
  return ((__warplint_lanes)1 << __lane) - 1;
}
/// The first lane of this thread's tile of `__size` threads, and all its lanes.
__WL_D unsigned __tile_start(unsigned __size) {
  return __lane() & ~(__size - 1);
}
__WL_D __warplint_lanes __tile_mask(unsigned __size) {
  return __all_lanes >> (warpSize - __size) << __tile_start(__size);
}
extern "C" __device__ __attribute__((convergent)) void
__warplint_grid_sync() noexcept;
extern "C" __device__ unsigned __warplint_exchange(unsigned) noexcept;
/// What the warps of a wider tile make of their values together. They talk
/// through shared memory in a way that is not documented, so all that we keep
/// is that the lanes of a warp get one unknown answer.
template <class _T> __WL_D _T __across_warps(_T __v) {
  unsigned __words[(sizeof(_T) + 3) / 4] = {};
  __builtin_memcpy(__words, (void *)&__v, sizeof(_T));
#pragma unroll
  for (unsigned &__word : __words)
    __word = __warplint_exchange(__word);
  __builtin_memcpy((void *)&__v, __words, sizeof(_T));
  return __v;
}
} // namespace __detail

/// Any group. What it is made of is kept as values, which fold away once the
/// function that takes it is inlined.
class thread_group {
public:
  enum __scope { __lanes, __block };
  __WL_D thread_group(__scope __s, __warplint_lanes __mask,
                      unsigned long long __rank, unsigned long long __size)
      : __s(__s), __mask(__mask), __rank(__rank), __size(__size) {}
  __WL_D unsigned long long thread_rank() const { return __rank; }
  __WL_D unsigned long long num_threads() const { return __size; }
  __WL_D unsigned long long size() const { return __size; }
  __WL_D void sync() const {
    if (__s == __lanes)
      __syncwarp(__mask);
    else
      __syncthreads();
  }

protected:
  __scope __s;
  __warplint_lanes __mask;
  unsigned long long __rank, __size;
};

class thread_block : public thread_group {
public:
  struct arrival_token {};
  __WL_D thread_block() : thread_group(__block, 0, thread_rank(), size()) {}
  static __WL_D void sync() { __syncthreads(); }
  static __WL_D arrival_token barrier_arrive() { return {}; }
  static __WL_D void barrier_wait(arrival_token &&) { __syncthreads(); }
  static __WL_D unsigned thread_rank() { return __detail::__rank(); }
  static __WL_D unsigned num_threads() { return __detail::__volume(blockDim); }
  static __WL_D unsigned size() { return num_threads(); }
  static __WL_D dim3 group_index() { return blockIdx; }
  static __WL_D dim3 thread_index() { return threadIdx; }
  static __WL_D dim3 dim_threads() { return blockDim; }
  static __WL_D dim3 group_dim() { return blockDim; }
};
/// The sizes are nvcc's. From sm_80 on, tiles use memory that the system keeps.
template <unsigned _Threads = 1024> struct alignas(8) block_tile_memory {
#if __CUDA_ARCH__ < 800
  char __bytes[32 + _Threads / 4];
#else
  char __bytes[8];
#endif
};
__WL_D thread_block this_thread_block() { return {}; }
template <unsigned _N>
__WL_D thread_block this_thread_block(block_tile_memory<_N> &) {
  return {};
}

class grid_group : public thread_group {
public:
  using arrival_token = unsigned;
  __WL_D grid_group() : thread_group(__block, 0, thread_rank(), size()) {}
  static __WL_D bool is_valid() { return true; }
#ifdef __AMDGCN__
  // AMD's back end must be able to compile it.
  static __WL_D void sync() { __syncthreads(); }
#else
  static __WL_D void sync() { __detail::__warplint_grid_sync(); }
#endif
  static __WL_D arrival_token barrier_arrive() { return {}; }
  static __WL_D void barrier_wait(arrival_token &&) { sync(); }
  static __WL_D unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) *
               gridDim.x +
           blockIdx.x;
  }
  static __WL_D unsigned long long num_blocks() {
    return (unsigned long long)gridDim.x * (gridDim.y * gridDim.z);
  }
  static __WL_D unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __WL_D unsigned long long num_threads() {
    return num_blocks() * thread_block::size();
  }
  static __WL_D unsigned long long size() { return num_threads(); }
  static __WL_D dim3 block_index() { return blockIdx; }
  static __WL_D dim3 dim_blocks() { return gridDim; }
  static __WL_D dim3 group_dim() { return gridDim; }
  static __WL_D dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y,
            gridDim.z * blockDim.z};
  }
  static __WL_D dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x,
            blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  static __WL_D dim3 cluster_index() { return __clusterIdx(); }
  static __WL_D dim3 dim_clusters() { return __clusterGridDimInClusters(); }
  static __WL_D unsigned long long cluster_rank() {
    return __detail::__flatten(cluster_index(), dim_clusters());
  }
  static __WL_D unsigned long long num_clusters() {
    return __detail::__volume(dim_clusters());
  }
};
__WL_D grid_group this_grid() { return {}; }

class cluster_group : public thread_group {
public:
  struct arrival_token {};
  __WL_D cluster_group() : thread_group(__block, 0, thread_rank(), size()) {}
  static __WL_D arrival_token barrier_arrive() {
    __cluster_barrier_arrive();
    return {};
  }
  static __WL_D void barrier_wait(arrival_token && = {}) {
    __cluster_barrier_wait();
  }
  static __WL_D void sync() { barrier_wait(barrier_arrive()); }
  static __WL_D unsigned block_rank() { return __clusterRelativeBlockRank(); }
  static __WL_D unsigned num_blocks() { return __clusterSizeInBlocks(); }
  static __WL_D unsigned thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __WL_D unsigned num_threads() {
    return num_blocks() * thread_block::size();
  }
  static __WL_D unsigned size() { return num_threads(); }
  static __WL_D dim3 block_index() { return __clusterRelativeBlockIdx(); }
  static __WL_D dim3 dim_blocks() { return __clusterDim(); }
  static __WL_D dim3 dim_threads() {
    dim3 __n = dim_blocks();
    return {__n.x * blockDim.x, __n.y * blockDim.y, __n.z * blockDim.z};
  }
  static __WL_D dim3 thread_index() {
    dim3 __i = block_index();
    return {__i.x * blockDim.x + threadIdx.x, __i.y * blockDim.y + threadIdx.y,
            __i.z * blockDim.z + threadIdx.z};
  }
  static __WL_D unsigned query_shared_rank(const void *__p) {
    return __cluster_query_shared_rank(__p);
  }
  template <class _T> static __WL_D _T *map_shared_rank(_T *__p, int __rank) {
    return (_T *)__cluster_map_shared_rank((const void *)__p, __rank);
  }
};
__WL_D cluster_group this_cluster() { return {}; }

/// What every subdivision of a group knows.
class __partition : public thread_group {
public:
  __WL_D __partition(__scope __s, __warplint_lanes __mask, unsigned __rank,
                     unsigned __size, unsigned __index, unsigned __count)
      : thread_group(__s, __mask, __rank, __size), __index(__index),
        __count(__count) {}
  __WL_D unsigned thread_rank() const { return __rank; }
  __WL_D unsigned meta_group_rank() const { return __index; }
  __WL_D unsigned meta_group_size() const { return __count; }
  __WL_D int any(int __p) const { return __any_sync(__mask, __p); }
  __WL_D int all(int __p) const { return __all_sync(__mask, __p); }
  __WL_D __warplint_lanes __lane_mask() const { return __mask; }

private:
  unsigned __index, __count;
};

template <unsigned _Size, class _Parent = void> class thread_block_tile;

template <unsigned _Size>
class thread_block_tile<_Size, void> : public __partition {
  static_assert(_Size && !(_Size & (_Size - 1)),
                "a tile's size is a power of two");

public:
  __WL_D thread_block_tile(unsigned __index, unsigned __count)
      : __partition(__lanes,
                    _Size < warpSize ? __detail::__tile_mask(_Size)
                                     : __detail::__all_lanes,
                    thread_rank(), _Size, __index, __count) {}
  static __WL_D unsigned thread_rank() {
    return __detail::__rank() & (_Size - 1);
  }
  static __WL_D constexpr unsigned num_threads() { return _Size; }
  static __WL_D constexpr unsigned size() { return _Size; }
  __WL_D void sync() const {
#ifndef __AMDGCN__
    // A barrier for each tile, with an id beyond those that PTX has.
    if constexpr (_Size > warpSize)
      asm volatile(
          "barrier.sync %0, %1;" ::"r"(16 + __detail::__rank() / _Size),
          "n"(_Size)
          : "memory");
#endif
    __syncwarp(__mask);
  }
  template <class _T> __WL_D _T shfl(_T __v, unsigned __lane) const {
    if constexpr (_Size > warpSize)
      return __detail::__across_warps(__v);
    else
      return __warplint::__shuffle<__warplint::__idx>(__mask, __v, __lane,
                                                      _Size);
  }

#define __WL_TILE_SHUFFLE(name, mode)                                          \
  template <class _T> __WL_D _T name(_T __v, unsigned __lane) const {          \
    __within_warp();                                                           \
    return __warplint::__shuffle<__warplint::mode>(__mask, __v, __lane,        \
                                                   _Size);                     \
  }
  __WL_TILE_SHUFFLE(shfl_up, __up)
  __WL_TILE_SHUFFLE(shfl_down, __down)
  __WL_TILE_SHUFFLE(shfl_xor, __bfly)

  __WL_D __warplint_lanes ballot(int __p) const {
    return __by_rank(__ballot_sync(__mask, __p));
  }
  template <class _T> __WL_D __warplint_lanes match_any(_T __v) const {
    return __by_rank(__match_any_sync(__mask, __v));
  }
  template <class _T>
  __WL_D __warplint_lanes match_all(_T __v, int &__same) const {
    return __by_rank(__match_all_sync(__mask, __v, &__same));
  }
  __WL_D int any(int __p) const { return __whole(__partition::any(__p)); }
  __WL_D int all(int __p) const { return __whole(__partition::all(__p)); }

private:
  static __WL_D void __within_warp() {
    static_assert(_Size <= warpSize,
                  "a tile of more than a warp's threads has no such operation");
  }
  static __WL_D int __whole(int __vote) {
    return _Size > warpSize ? __detail::__across_warps(__vote) : __vote;
  }
  __WL_D __warplint_lanes __by_rank(__warplint_lanes __set) const {
    __within_warp();
    return _Size == warpSize
               ? __set
               : (__set & __mask) >> __detail::__tile_start(_Size);
  }
};
template <unsigned _Size, class _Parent>
class thread_block_tile : public thread_block_tile<_Size> {
public:
  using thread_block_tile<_Size>::thread_block_tile;
};

template <unsigned _Size, class _Parent>
__WL_D thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &__g) {
  return {(unsigned)__g.thread_rank() / _Size,
          ((unsigned)__g.size() + _Size - 1) / _Size};
}
__WL_D thread_block_tile<1> this_thread() {
  return {__detail::__rank(), thread_block::size()};
}
__WL_D thread_group tiled_partition(const thread_group &__g, unsigned __size) {
  return {thread_group::__lanes, __detail::__tile_mask(__size),
          __g.thread_rank() & (__size - 1), __size};
}

/// Some lanes of a warp, ranked in the order of their lanes.
class coalesced_group : public __partition {
public:
  __WL_D explicit coalesced_group(__warplint_lanes __set, unsigned __index = 0,
                                  unsigned __count = 1)
      : __partition(
            __lanes, __set,
            __popcll(__set & __detail::__lanes_below(__detail::__lane())),
            __popcll(__set), __index, __count) {}
  __WL_D unsigned num_threads() const { return __size; }
  __WL_D unsigned size() const { return __size; }
  __WL_D void sync() const { __syncwarp(__mask); }
  template <class _T> __WL_D _T shfl(_T __v, unsigned __from) const {
    // The leader's lane is by far the most wanted, and the cheapest to find.
    unsigned __lane =
        __from == 0 ? __ffsll(__mask) - 1 : __fns(__mask, 0, __from + 1);
    return __warplint::__shuffle<__warplint::__idx>(__mask, __v, __lane,
                                                    warpSize);
  }
  template <class _T> __WL_D _T shfl_up(_T __v, unsigned __n) const {
    return shfl(__v, __rank - __n * (__rank >= __n));
  }
  template <class _T> __WL_D _T shfl_down(_T __v, unsigned __n) const {
    return shfl(__v, __rank + __n * (__rank + __n < __size));
  }
  __WL_D __warplint_lanes ballot(int __p) const {
    return __reduce_or_sync(__mask, (unsigned)(__p != 0) << __rank);
  }
  template <class _T> __WL_D __warplint_lanes match_any(_T __v) const {
    return __reduce_or_sync(__match_any_sync(__mask, __v), 1u << __rank);
  }
  template <class _T>
  __WL_D __warplint_lanes match_all(_T __v, int &__same) const {
    return ballot(__match_all_sync(__mask, __v, &__same));
  }
};
__WL_D coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}
template <class _Label>
__WL_D coalesced_group labeled_partition(const __partition &__g,
                                         _Label __label) {
  __warplint_lanes __set =
      __match_any_sync(__g.__lane_mask(), (unsigned long long)__label);
  unsigned __first = __ffsll(__set) - 1;
  __warplint_lanes __leaders =
      __ballot_sync(__g.__lane_mask(), __detail::__lane() == __first);
  return coalesced_group(__set,
                         __popcll(__leaders & __detail::__lanes_below(__first)),
                         __popcll(__leaders));
}
__WL_D coalesced_group binary_partition(const __partition &__g, bool __p) {
  __warplint_lanes __set = __ballot_sync(__g.__lane_mask(), __p);
  return coalesced_group(
      (__set ^ ((__warplint_lanes)__p - 1)) & __g.__lane_mask(), __p, 2);
}
__WL_D coalesced_group tiled_partition(const coalesced_group &__g,
                                       unsigned __size) {
  return labeled_partition(__g, __g.thread_rank() / __size);
}

template <class _G> __WL_D void sync(const _G &__g) { __g.sync(); }
template <class _G> __WL_D void synchronize(const _G &__g) { __g.sync(); }
template <class _G>
__WL_D auto thread_rank(const _G &__g) -> decltype(__g.thread_rank()) {
  return __g.thread_rank();
}
template <class _G>
__WL_D auto group_size(const _G &__g) -> decltype(__g.size()) {
  return __g.size();
}

template <class _G, class _F, class... _Args>
__WL_D void invoke_one(const _G &__g, _F &&__f, _Args &&...__args) {
  if (__g.thread_rank() == 0)
    __f(static_cast<_Args &&>(__args)...);
}
template <class _G, class _F, class... _Args>
__WL_D auto invoke_one_broadcast(const _G &__g, _F &&__f, _Args &&...__args)
    -> __decay(decltype(__f(static_cast<_Args &&>(__args)...))) {
  __decay(decltype(__f(static_cast<_Args &&>(__args)...))) __result{};
  if (__g.thread_rank() == 0)
    __result = __f(static_cast<_Args &&>(__args)...);
  return __g.shfl(__result, 0);
}

namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental
} // namespace cooperative_groups
