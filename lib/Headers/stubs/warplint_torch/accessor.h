// Accessors, through which kernels index a tensor by its strides.
#pragma once
#include "containers.h"

namespace at {

template <class T> struct DefaultPtrTraits {
  using PtrType = T *;
};
template <class T> struct RestrictPtrTraits {
  using PtrType = T *__restrict__;
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct TensorAccessor {
  typename Traits<T>::PtrType data_;
  const Index *sizes_, *strides_;

  C10_HOST_DEVICE TensorAccessor(T *data, const Index *sizes,
                                 const Index *strides)
      : data_(data), sizes_(sizes), strides_(strides) {}
  IntArrayRef sizes() const, strides() const;
  C10_HOST_DEVICE Index size(Index i) const { return sizes_[i]; }
  C10_HOST_DEVICE Index stride(Index i) const { return strides_[i]; }
  C10_HOST_DEVICE T *data() const { return data_; }
  C10_HOST_DEVICE decltype(auto) operator[](Index i) const {
    if constexpr (N == 1)
      return data_[strides_[0] * i];
    else
      return TensorAccessor<T, N - 1, Traits, Index>(data_ + strides_[0] * i,
                                                     sizes_ + 1, strides_ + 1);
  }
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
struct GenericPackedTensorAccessor {
  typename Traits<T>::PtrType data_;
  Index sizes_[N], strides_[N];

  GenericPackedTensorAccessor(T *data, const void *sizes, const void *strides);
  GenericPackedTensorAccessor transpose(Index, Index) const;
  C10_HOST_DEVICE Index size(Index i) const { return sizes_[i]; }
  C10_HOST_DEVICE Index stride(Index i) const { return strides_[i]; }
  C10_HOST_DEVICE T *data() const { return data_; }
  C10_HOST_DEVICE decltype(auto) operator[](Index i) const {
    return TensorAccessor<T, N, Traits, Index>(data_, sizes_, strides_)[i];
  }
};

template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor32 =
    GenericPackedTensorAccessor<T, N, Traits, int32_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
using PackedTensorAccessor64 =
    GenericPackedTensorAccessor<T, N, Traits, int64_t>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using PackedTensorAccessor = GenericPackedTensorAccessor<T, N, Traits, Index>;
} // namespace at

namespace torch::headeronly {
using at::DefaultPtrTraits, at::RestrictPtrTraits;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using HeaderOnlyTensorAccessor = at::TensorAccessor<T, N, Traits, Index>;
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
          class Index = int64_t>
using HeaderOnlyGenericPackedTensorAccessor =
    at::GenericPackedTensorAccessor<T, N, Traits, Index>;
} // namespace torch::headeronly
