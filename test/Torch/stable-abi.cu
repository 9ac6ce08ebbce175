// The stable ABI and header-only dispatch.
// RUN: %signatures %s | FileCheck %s --match-full-lines --implicit-check-not='{{.}}'

#include <torch/csrc/inductor/aoti_torch/c/shim.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/headeronly/core/Dispatch_v2.h>

using torch::headeronly::ScalarType;
using torch::stable::Tensor;

template <class T> __global__ void by_case(T *p) { p[threadIdx.x] += T(1); }
template <class T, int N> __global__ void by_list(T *p) { p[threadIdx.x] = N; }
template <class T> __global__ void registered(T *p) { p[threadIdx.x] = 0; }

// CHECK:      by_case<c10::Float8_e4m3fn> 64
// CHECK-NEXT: by_case<c10::Half> 128
// CHECK-NEXT: by_list<c10::BFloat16, 2> 96
// CHECK-NEXT: by_list<double, 2> 96
// CHECK-NEXT: by_list<float, 2> 96
void run(Tensor in) {
  STD_TORCH_CHECK(in.is_cuda(), "not on the GPU: ", in.get_device());
  const torch::stable::accelerator::DeviceGuard guard(in.get_device_index());
  void *stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(0, &stream));
  Tensor out = torch::stable::new_empty(in, {in.size(0), 2}, ScalarType::Half);
  THO_DISPATCH_SWITCH(in.scalar_type(), "run",
    THO_DISPATCH_CASE(ScalarType::Half, [&] {
      by_case<<<1, 128, 0, cudaStream_t(stream)>>>(out.mutable_data_ptr<scalar_t>());
    })
    THO_PRIVATE_CASE_TYPE_USING_HINT(ScalarType::Float8_e4m3fn, fp8_t, [&] {
      by_case<<<1, 64>>>(static_cast<fp8_t *>(out.data_ptr()));
    }));
  THO_DISPATCH_V2(in.scalar_type(), "run", AT_WRAP([&] {
    by_list<scalar_t, 2><<<1, 96>>>(out.mutable_data_ptr<scalar_t>());
  }), AT_EXPAND(AT_FLOATING_TYPES), ScalarType::BFloat16);
}

// CHECK-NEXT: registered<int> 32
template <class T> void launch(Tensor t) { registered<<<1, 32>>>(t.mutable_data_ptr<T>()); }
STABLE_TORCH_LIBRARY(demo, m) { m.def("launch(Tensor t) -> ()"); }
STABLE_TORCH_LIBRARY_IMPL(demo, CUDA, m) { m.impl("launch", TORCH_BOX(&launch<int>)); }
