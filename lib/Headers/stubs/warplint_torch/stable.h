// The stable ABI: torch::stable, and the C functions beneath it.
#pragma once
#include "accessor.h"
#include "dispatch.h"

using AOTITorchError = int32_t;
using AtenTensorHandle = struct AtenTensorOpaque *;
using StreamHandle = struct StreamOpaque *;
using StableIValue = uint64_t;
#define AOTI_TORCH_SUCCESS 0
#define AOTI_TORCH_FAILURE 1

extern "C" {
AOTITorchError aoti_torch_get_current_cuda_stream(int32_t, void **),
    aoti_torch_get_current_stream(int32_t, StreamHandle *),
    aoti_torch_get_current_device_index(int32_t *),
    aoti_torch_get_data_ptr(AtenTensorHandle, void **),
    aoti_torch_get_dim(AtenTensorHandle, int64_t *),
    aoti_torch_get_numel(AtenTensorHandle, int64_t *),
    aoti_torch_get_size(AtenTensorHandle, int64_t, int64_t *),
    aoti_torch_get_sizes(AtenTensorHandle, int64_t **),
    aoti_torch_get_stride(AtenTensorHandle, int64_t, int64_t *),
    aoti_torch_get_strides(AtenTensorHandle, int64_t **),
    aoti_torch_get_dtype(AtenTensorHandle, int32_t *),
    aoti_torch_get_device_type(AtenTensorHandle, int32_t *),
    aoti_torch_get_device_index(AtenTensorHandle, int32_t *),
    aoti_torch_empty_strided(int64_t, const int64_t *, const int64_t *, int32_t,
                             int32_t, int32_t, AtenTensorHandle *),
    aoti_torch_delete_tensor_object(AtenTensorHandle),
    aoti_torch_call_dispatcher(const char *, const char *, StableIValue *),
    torch_call_dispatcher(const char *, const char *, StableIValue *, uint64_t),
    torch_get_current_cuda_blas_handle(void **),
    torch_set_current_cuda_stream(void *, int32_t),
    torch_get_cuda_stream_from_pool(bool, int32_t, void **),
    torch_cuda_stream_synchronize(void *, int32_t);
int32_t aoti_torch_device_type_cpu(), aoti_torch_device_type_cuda(),
    aoti_torch_dtype_bool(), aoti_torch_dtype_uint8(), aoti_torch_dtype_int8(),
    aoti_torch_dtype_int16(), aoti_torch_dtype_int32(),
    aoti_torch_dtype_int64(), aoti_torch_dtype_float16(),
    aoti_torch_dtype_bfloat16(), aoti_torch_dtype_float32(),
    aoti_torch_dtype_float64();
}

namespace torch::stable {
using c10::Device, c10::DeviceType, c10::Layout, c10::MemoryFormat,
    c10::ScalarType;
using DeviceIndex = int32_t;

struct Tensor {
  Tensor();
  explicit Tensor(AtenTensorHandle);
  AtenTensorHandle get() const;
  int64_t size(int64_t) const, stride(int64_t) const, dim() const,
      numel() const, storage_offset() const;
  size_t element_size() const;
  c10::IntArrayRef sizes() const, strides() const;
  bool defined() const, is_contiguous() const, is_cuda() const, is_cpu() const;
  ScalarType scalar_type() const;
  Layout layout() const;
  Device device() const;
  DeviceIndex get_device() const, get_device_index() const;
  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *mutable_data_ptr() const;
  template <class T> const T *const_data_ptr() const;
  const Tensor &set_requires_grad(bool) const;
};

#define WARPLINT_OP(name)                                                      \
  Tensor name(const Tensor &, WARPLINT_ANYTHING, WARPLINT_ANY);
// clang-format off
WARPLINT_OP(amax) WARPLINT_OP(clone) WARPLINT_OP(contiguous) WARPLINT_OP(copy_)
WARPLINT_OP(empty_like) WARPLINT_OP(fill_) WARPLINT_OP(flatten)
WARPLINT_OP(matmul) WARPLINT_OP(narrow) WARPLINT_OP(new_empty)
WARPLINT_OP(new_zeros) WARPLINT_OP(pad) WARPLINT_OP(reshape) WARPLINT_OP(select)
WARPLINT_OP(squeeze) WARPLINT_OP(subtract) WARPLINT_OP(sum) WARPLINT_OP(sum_out)
WARPLINT_OP(to) WARPLINT_OP(transpose) WARPLINT_OP(unsqueeze) WARPLINT_OP(view)
WARPLINT_OP(zero_)
// clang-format on
#undef WARPLINT_OP
                                Tensor empty(WARPLINT_ANYTHING),
    full(WARPLINT_ANYTHING),
    from_blob(WARPLINT_ANYTHING, WARPLINT_ANY, WARPLINT_ANY);

namespace accelerator {
using stable::DeviceIndex;
struct DeviceGuard {
  explicit DeviceGuard(DeviceIndex);
  void set_index(DeviceIndex);
};
struct Stream {
  int64_t id() const;
  void *nativeHandle() const;
};
Stream getCurrentStream(DeviceIndex);
DeviceIndex getCurrentDeviceIndex();
} // namespace accelerator

namespace detail {
template <class T> StableIValue from(const T &);
template <class T> T to(StableIValue);
struct StableLibrary {
  StableLibrary &def(WARPLINT_ANYTHING), &impl(WARPLINT_ANYTHING);
};
} // namespace detail
} // namespace torch::stable

#define STABLE_TORCH_LIBRARY(name, library)                                    \
  void C10_ANONYMOUS_VARIABLE(warplint_register)(                              \
      ::torch::stable::detail::StableLibrary & library)
#define STABLE_TORCH_LIBRARY_FRAGMENT STABLE_TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL(name, key, library)                          \
  STABLE_TORCH_LIBRARY(name, library)
#define TORCH_BOX(...) (__VA_ARGS__)
