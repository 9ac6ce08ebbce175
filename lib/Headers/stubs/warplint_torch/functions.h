// ATen's functions that make, compute and check tensors around a launch.
#pragma once
#include "tensor.h"

#include <mutex>

namespace at {

#define WARPLINT_MAKES(name) Tensor name(WARPLINT_ANYTHING);
// The first parameter keeps these from calls on numbers, where a file says
// `using namespace at`.
#define WARPLINT_GIVES(Result, name)                                           \
  template <class... Rest>                                                     \
  Result name(const Tensor &, WARPLINT_ANY, WARPLINT_ANY, const Rest &...);
#define WARPLINT_OP(name) WARPLINT_GIVES(Tensor, name)
#define WARPLINT_WRITES(name) WARPLINT_GIVES(Tensor &, name##_out)
#define WARPLINT_PAIR(name) WARPLINT_GIVES(::warplint_torch::TensorPair, name)
#define WARPLINT_CHECKS(name) void name(WARPLINT_ANYTHING);
// clang-format off
WARPLINT_MAKES(arange) WARPLINT_MAKES(cat) WARPLINT_MAKES(concat)
WARPLINT_MAKES(einsum) WARPLINT_MAKES(empty) WARPLINT_MAKES(empty_like)
WARPLINT_MAKES(empty_strided) WARPLINT_MAKES(eye) WARPLINT_MAKES(from_blob)
WARPLINT_MAKES(full) WARPLINT_MAKES(full_like) WARPLINT_MAKES(linspace)
WARPLINT_MAKES(ones) WARPLINT_MAKES(ones_like) WARPLINT_MAKES(rand)
WARPLINT_MAKES(rand_like) WARPLINT_MAKES(randint) WARPLINT_MAKES(randn)
WARPLINT_MAKES(randn_like) WARPLINT_MAKES(randperm)
WARPLINT_MAKES(scalar_tensor) WARPLINT_MAKES(sparse_coo_tensor)
WARPLINT_MAKES(stack) WARPLINT_MAKES(tensor) WARPLINT_MAKES(zeros)
WARPLINT_MAKES(zeros_like)

WARPLINT_OP(abs) WARPLINT_OP(add) WARPLINT_OP(addmm) WARPLINT_OP(all)
WARPLINT_OP(amax) WARPLINT_OP(amin) WARPLINT_OP(any) WARPLINT_OP(argmax)
WARPLINT_OP(argmin) WARPLINT_OP(argsort) WARPLINT_OP(baddbmm)
WARPLINT_OP(bincount) WARPLINT_OP(bmm) WARPLINT_OP(ceil) WARPLINT_OP(clamp)
WARPLINT_OP(clamp_max) WARPLINT_OP(clamp_min) WARPLINT_OP(clone)
WARPLINT_OP(constant_pad_nd) WARPLINT_OP(cos) WARPLINT_OP(cumsum)
WARPLINT_OP(div) WARPLINT_OP(dropout) WARPLINT_OP(exp) WARPLINT_OP(flatten)
WARPLINT_OP(flip) WARPLINT_OP(floor) WARPLINT_OP(gather) WARPLINT_OP(gelu)
WARPLINT_OP(index_select) WARPLINT_OP(linear) WARPLINT_OP(log)
WARPLINT_OP(log_softmax) WARPLINT_OP(masked_select) WARPLINT_OP(matmul)
WARPLINT_OP(maximum) WARPLINT_OP(mean) WARPLINT_OP(minimum) WARPLINT_OP(mm)
WARPLINT_OP(mul) WARPLINT_OP(narrow) WARPLINT_OP(nonzero) WARPLINT_OP(norm)
WARPLINT_OP(pad) WARPLINT_OP(permute) WARPLINT_OP(pow) WARPLINT_OP(relu)
WARPLINT_OP(repeat_interleave) WARPLINT_OP(reshape) WARPLINT_OP(round)
WARPLINT_OP(rsqrt) WARPLINT_OP(searchsorted) WARPLINT_OP(sigmoid)
WARPLINT_OP(silu) WARPLINT_OP(sin) WARPLINT_OP(slice) WARPLINT_OP(softmax)
WARPLINT_OP(sqrt) WARPLINT_OP(squeeze) WARPLINT_OP(sub) WARPLINT_OP(sum)
WARPLINT_OP(tanh) WARPLINT_OP(transpose) WARPLINT_OP(unsqueeze)
WARPLINT_OP(view_as_complex) WARPLINT_OP(view_as_real) WARPLINT_OP(where)

WARPLINT_WRITES(add) WARPLINT_WRITES(addmm) WARPLINT_WRITES(baddbmm)
WARPLINT_WRITES(bmm) WARPLINT_WRITES(cumsum) WARPLINT_WRITES(index_select)
WARPLINT_WRITES(matmul) WARPLINT_WRITES(mm) WARPLINT_WRITES(mul)
WARPLINT_WRITES(sum)

WARPLINT_PAIR(sort) WARPLINT_PAIR(topk) WARPLINT_PAIR(_unique)

WARPLINT_CHECKS(checkAllContiguous) WARPLINT_CHECKS(checkAllDefined)
WARPLINT_CHECKS(checkAllSameGPU) WARPLINT_CHECKS(checkAllSameNumel)
WARPLINT_CHECKS(checkAllSameType) WARPLINT_CHECKS(checkContiguous)
WARPLINT_CHECKS(checkDefined) WARPLINT_CHECKS(checkDeviceType)
WARPLINT_CHECKS(checkDim) WARPLINT_CHECKS(checkDimRange)
WARPLINT_CHECKS(checkNumel) WARPLINT_CHECKS(checkSameDim)
WARPLINT_CHECKS(checkSameGPU) WARPLINT_CHECKS(checkSameNumel)
WARPLINT_CHECKS(checkSameSize) WARPLINT_CHECKS(checkSameType)
WARPLINT_CHECKS(checkScalarType) WARPLINT_CHECKS(checkScalarTypes)
WARPLINT_CHECKS(checkSize)
// clang-format on
#undef WARPLINT_CHECKS
#undef WARPLINT_PAIR
#undef WARPLINT_WRITES
#undef WARPLINT_OP
#undef WARPLINT_GIVES
#undef WARPLINT_MAKES

                                                                                                                Tensor
    max(const Tensor &),
    min(const Tensor &), max(const Tensor &, const Tensor &),
    min(const Tensor &, const Tensor &);
::warplint_torch::TensorPair max(const Tensor &, int64_t, bool = false),
    min(const Tensor &, int64_t, bool = false);
std::tuple<Tensor, Tensor, Tensor> unique_dim(WARPLINT_ANYTHING),
    unique_consecutive(WARPLINT_ANYTHING), _unique2(WARPLINT_ANYTHING);
bool equal(const Tensor &, const Tensor &),
    allclose(const Tensor &, WARPLINT_ANYTHING),
    is_floating_point(const Tensor &);
int64_t numel(const Tensor &), size(const Tensor &, int64_t);
ScalarType result_type(const Tensor &, WARPLINT_ANY);
optional<Device> device_of(::warplint_torch::Any);
MaybeOwned<Tensor> borrow_from_optional_tensor(const optional<Tensor> &);

using CheckedFrom = const char *;
struct TensorArg {
  TensorArg(const Tensor &, const char *name, int position);
  const Tensor *operator->() const, &operator*() const;
};

struct Generator {
  template <class T> T *get() const;
  bool defined() const;
  uint64_t current_seed() const;
  std::mutex &mutex() const;
};

struct Context {
  static const ::warplint_torch::Method<bool> allowTF32CuBLAS, allowTF32CuDNN,
      deterministicAlgorithms, hasCUDA;
  static const ::warplint_torch::Method<void> alertNotDeterministic,
      lazyInitCUDA, lazyInitDevice;
};
Context &globalContext();

template <class T> constexpr T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> constexpr T round_up(T a, T b) { return ceil_div(a, b) * b; }
} // namespace at

namespace c10 {
struct GradMode {
  static bool is_enabled();
};
struct DeviceGuard {
  DeviceGuard(WARPLINT_ANY);
};
using OptionalDeviceGuard = DeviceGuard;
using NoGradGuard = DeviceGuard;
using AutoGradMode = DeviceGuard;
using InferenceMode = DeviceGuard;
using AutoDispatchBelowADInplaceOrView = DeviceGuard;
using AutoDispatchBelowAutograd = DeviceGuard;
} // namespace c10

namespace warplint_torch {
/// What a check's message is streamed into.
struct Message {
  Message operator<<(Any) const;
};
} // namespace warplint_torch

#define WARPLINT_COMPARE(a, op, b)                                             \
  while (!((a)op(b)))                                                          \
  __builtin_trap(), ::warplint_torch::Message()
#define TORCH_CHECK_EQ(a, b) WARPLINT_COMPARE(a, ==, b)
#define TORCH_CHECK_NE(a, b) WARPLINT_COMPARE(a, !=, b)
#define TORCH_CHECK_LT(a, b) WARPLINT_COMPARE(a, <, b)
#define TORCH_CHECK_LE(a, b) WARPLINT_COMPARE(a, <=, b)
#define TORCH_CHECK_GT(a, b) WARPLINT_COMPARE(a, >, b)
#define TORCH_CHECK_GE(a, b) WARPLINT_COMPARE(a, >=, b)
