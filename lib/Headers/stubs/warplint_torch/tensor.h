// at::Tensor, its options, and the scalars and storage around it.
#pragma once
#include "accessor.h"
#include "dispatch.h"

namespace caffe2 {
struct TypeMeta {
  template <class T> static TypeMeta Make();
  static TypeMeta fromScalarType(c10::ScalarType);
  TypeMeta &operator=(c10::ScalarType);
  operator c10::ScalarType() const;
  c10::ScalarType toScalarType() const;
  template <class T> bool Match() const;
  size_t itemsize() const;
  std::string_view name() const;
};
} // namespace caffe2

namespace at {
struct Tensor;
}

namespace c10 {
ScalarType typeMetaToScalarType(caffe2::TypeMeta);
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType);

struct Scalar {
  Scalar();
  template <class T, class = std::enable_if_t<::warplint_torch::is_number<T> ||
                                              is_complex<T>::value>>
  Scalar(T);
  template <class T> T to() const;
  double toDouble() const;
  float toFloat() const;
  Half toHalf() const;
  int64_t toLong() const;
  int toInt() const;
  bool toBool() const, isFloatingPoint() const, isIntegral(bool = false) const;
  ScalarType type() const;
};

struct SymInt {
  SymInt(int64_t = 0);
  operator int64_t() const;
  int64_t expect_int() const, guard_int(WARPLINT_ANY, WARPLINT_ANY) const;
};

struct TensorOptions {
  TensorOptions();
  TensorOptions(ScalarType);
  TensorOptions(caffe2::TypeMeta);
  TensorOptions(Device);
  TensorOptions(DeviceType, int index = -1);
  TensorOptions(Layout);
  TensorOptions(MemoryFormat);
  caffe2::TypeMeta dtype() const;
  Device device() const;
  Layout layout() const;
  int device_index() const;
  template <class T> TensorOptions dtype() const;
  TensorOptions dtype(::warplint_torch::Any) const,
      device(::warplint_torch::Any, WARPLINT_ANY) const,
      device_index(int) const, layout(::warplint_torch::Any) const,
      memory_format(::warplint_torch::Any) const, requires_grad(bool) const,
      pinned_memory(bool) const;
};
template <class T> TensorOptions dtype();
TensorOptions dtype(ScalarType), dtype(caffe2::TypeMeta), device(Device),
    layout(Layout), memory_format(MemoryFormat), requires_grad(bool = true);

struct DataPtr {
  DataPtr(WARPLINT_ANYTHING);
  void *get() const, *mutable_get();
};
struct Allocator {
  DataPtr allocate(size_t) const;
  void *raw_allocate(size_t), raw_deallocate(void *);
};
struct Storage {
  size_t nbytes() const;
  const void *data() const;
  void *mutable_data() const;
  const DataPtr &data_ptr() const;
};
} // namespace c10

namespace warplint_torch {
/// Members of this type stand for methods. They are far cheaper to parse than
/// a declaration for each overload.
template <class Result> struct Method {
  Result operator()(WARPLINT_ANYTHING) const;
};
using TensorPair = std::tuple<at::Tensor, at::Tensor>;
} // namespace warplint_torch

namespace at {

struct DeprecatedTypeProperties {
  operator ScalarType() const;
  operator TensorOptions() const;
  ScalarType scalarType() const;
  bool is_cuda() const, is_sparse() const;
  std::string toString() const;
};

struct Tensor {
  Tensor();
  int64_t size(int64_t) const, stride(int64_t) const, dim() const,
      ndimension() const, numel() const, element_size() const,
      storage_offset() const, get_device() const, use_count() const;
  size_t nbytes() const, itemsize() const;
  SymInt sym_size(int64_t) const, sym_stride(int64_t) const, sym_numel() const;
  IntArrayRef sizes() const, strides() const, sym_sizes() const,
      sym_strides() const;
  ScalarType scalar_type() const;
  caffe2::TypeMeta dtype() const;
  DeprecatedTypeProperties &type() const;
  Device device() const;
  Layout layout() const;
  MemoryFormat suggest_memory_format(bool = false) const;
  TensorOptions options() const;
  const Storage &storage() const;
  std::string toString() const;
  void reset(), record_stream(WARPLINT_ANY) const;

  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T> T *mutable_data_ptr() const;
  template <class T> const T *const_data_ptr() const;
  template <class T> T *data() const;
  template <class T> T item() const;
  Scalar item() const;
  Tensor data() const;

  template <class T, size_t N> TensorAccessor<T, N> accessor() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor32<T, N, Traits> packed_accessor32() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits>
  PackedTensorAccessor64<T, N, Traits> packed_accessor64() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
            class Index = int64_t>
  PackedTensorAccessor<T, N, Traits, Index> packed_accessor() const;
  template <class T, size_t N, template <class> class Traits = DefaultPtrTraits,
            class Index = int64_t>
  PackedTensorAccessor<T, N, Traits, Index> generic_packed_accessor() const;

  // clang-format off
  static const ::warplint_torch::Method<bool>
      allclose, defined, equal, has_storage, is_alias_of, is_complex,
      is_contiguous, is_cpu, is_cuda, is_floating_point, is_leaf, is_meta,
      is_non_overlapping_and_dense, is_pinned, is_quantized, is_same,
      is_same_size, is_signed, is_sparse, requires_grad;
  static const ::warplint_torch::Method<Tensor>
      abs, add, addcmul, addmm, all, amax, amin, any, argmax, argmin, argsort,
      as_strided, bincount, bitwise_and, bitwise_not, bitwise_or, bmm, ceil,
      clamp, clamp_max, clamp_min, clone, coalesce, conj, contiguous, cos, cpu,
      cuda, cumprod, cumsum, detach, diag, diagonal, div, dot, eq, exp, expand,
      expand_as, flatten, flip, floor, gather, ge, grad, gt, index, index_add,
      index_put, index_select, indices, inverse, isfinite, isinf, isnan, le,
      log, log2, logical_and, logical_not, logical_or, logsumexp, lt,
      masked_fill, masked_select, matmul, mean, mm, movedim, mul, narrow, ne,
      neg, new_empty, new_empty_strided, new_full, new_ones, new_zeros, nonzero,
      norm, permute, pin_memory, pow, prod, reciprocal, relu, remainder, repeat,
      repeat_interleave, reshape, reshape_as, roll, round, rsqrt, scatter,
      scatter_add, select, sigmoid, sign, sin, slice, softmax, sqrt, square,
      squeeze, sub, sum, t, tanh, to, toType, transpose, tril, triu, type_as,
      unflatten, unfold, unsqueeze, values, var, view, view_as, where;
  static const ::warplint_torch::Method<Tensor &>
      abs_, add_, addcdiv_, addcmul_, addmm_, baddbmm_, bernoulli_, clamp_,
      clamp_max_, clamp_min_, copy_, cumsum_, detach_, div_, exp_,
      exponential_, fill_, index_add_, index_copy_, index_fill_, index_put_,
      log_, masked_fill_, mul_, mutable_grad, neg_, normal_, pow_, random_,
      relu_, requires_grad_, resize_, resize_as_, scatter_, scatter_add_, set_,
      set_requires_grad, sigmoid_, sqrt_, squeeze_, sub_, t_, transpose_,
      uniform_, unsqueeze_, zero_;
  // clang-format on
  static const ::warplint_torch::Method<::warplint_torch::TensorPair> kthvalue,
      sort, topk;
  static const ::warplint_torch::Method<std::vector<Tensor>> chunk, split,
      split_with_sizes, unbind;
  static const ::warplint_torch::Method<MaybeOwned<Tensor>> expect_contiguous;
  Tensor max() const, min() const, max(const Tensor &) const,
      min(const Tensor &) const;
  ::warplint_torch::TensorPair max(int64_t, bool = false) const,
      min(int64_t, bool = false) const;

  Tensor operator[](::warplint_torch::Any) const, operator-() const,
                                                  operator~() const;
  Tensor &operator=(const Scalar &) &&;
#define WARPLINT_OPERATOR(op)                                                  \
  friend Tensor operator op(const Tensor &, const Tensor &);                   \
  friend Tensor operator op(const Tensor &, const Scalar &);                   \
  friend Tensor operator op(const Scalar &, const Tensor &);
#define WARPLINT_ARITHMETIC(op)                                                \
  WARPLINT_OPERATOR(op) Tensor &operator op## = (::warplint_torch::Any);
  // clang-format off
  WARPLINT_ARITHMETIC(+) WARPLINT_ARITHMETIC(-) WARPLINT_ARITHMETIC(*)
  WARPLINT_ARITHMETIC(/) WARPLINT_ARITHMETIC(%) WARPLINT_ARITHMETIC(&)
  WARPLINT_ARITHMETIC(|) WARPLINT_ARITHMETIC(^)
  WARPLINT_OPERATOR(<) WARPLINT_OPERATOR(>) WARPLINT_OPERATOR(<=)
  WARPLINT_OPERATOR(>=) WARPLINT_OPERATOR(==) WARPLINT_OPERATOR(!=)
  // clang-format on
#undef WARPLINT_ARITHMETIC
#undef WARPLINT_OPERATOR
};
std::ostream &operator<<(std::ostream &, const Tensor &);

using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;

namespace indexing {
constexpr nullopt_t None = nullopt;
constexpr struct EllipsisIndexType {
} Ellipsis;
struct Slice {
  Slice(WARPLINT_ANY, WARPLINT_ANY, WARPLINT_ANY);
};
} // namespace indexing
} // namespace at

namespace torch {
using at::Tensor;
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt,
                kInt64 = kLong, kFloat16 = kHalf, kFloat32 = kFloat,
                kFloat64 = kDouble, kU8 = kByte, kI8 = kChar, kI16 = kShort,
                kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat,
                kF64 = kDouble;
} // namespace torch
