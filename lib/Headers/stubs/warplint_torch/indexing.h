// ATen's helpers for grids, strided offsets and vector accesses.
#pragma once
#include "streams.h"

namespace at::detail {
template <class T, int N> struct Array {
  T data[N];
  Array() = default;
  C10_HOST_DEVICE Array(T each) {
    for (T &element : data)
      element = each;
  }
  static constexpr int size() { return N; }
  constexpr T &operator[](int i) { return data[i]; }
  constexpr T operator[](int i) const { return data[i]; }
};
} // namespace at::detail

namespace at::native {
bool canUse32BitIndexMath(const Tensor &, int64_t largest = INT_MAX);

namespace memory {
template <class T, int N> struct alignas(sizeof(T) * N) aligned_vector {
  T val[N];
};
template <int N, class T>
__device__ aligned_vector<T, N> load_vector(const T *base, uint32_t index) {
  return reinterpret_cast<const aligned_vector<T, N> *>(base)[index];
}
template <class T> int can_vectorize_up_to(const void *);
} // namespace memory
} // namespace at::native

namespace at::cuda {
template <class T> constexpr T ATenCeilDiv(T a, T b) { return ceil_div(a, b); }

namespace detail {
using native::canUse32BitIndexMath;

constexpr int CUDA_NUM_THREADS = 1024;
constexpr int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS) {
  return (count - 1) / threads + 1;
}

#define MAX_TENSORINFO_DIMS 25
template <class T, class Index> struct TensorInfo {
  TensorInfo();
  TensorInfo(T *, int, Index *sizes, Index *strides);
  void reduceDim(int);
  int collapseDims(int except = -1);
  C10_HOST_DEVICE bool isContiguous() const {
    return dims == 1 && strides[0] == 1;
  }

  T *data;
  Index sizes[MAX_TENSORINFO_DIMS], strides[MAX_TENSORINFO_DIMS];
  int dims;
};
template <class T, class Index>
TensorInfo<T, Index> getTensorInfo(const Tensor &);

/// A negative rank is the tensor's own.
template <class T, class Index, int Rank> struct IndexToOffset {
  C10_HOST_DEVICE static Index get(Index linear,
                                   const TensorInfo<T, Index> &info) {
    Index offset = 0;
    for (int d = (Rank < 0 ? info.dims : Rank) - 1; d > 0; --d) {
      offset += linear % info.sizes[d] * info.strides[d];
      linear /= info.sizes[d];
    }
    return offset + linear * info.strides[0];
  }
};
} // namespace detail
} // namespace at::cuda
