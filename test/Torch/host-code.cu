// The usual host code around a launch compiles, and bindings instantiate.
// RUN: %signatures %s | FileCheck %s --match-full-lines --implicit-check-not='{{.}}'

#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAGeneratorImpl.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

using namespace at;

// Only ATen's device headers may take these names.
template <class T> __device__ T WARP_SHFL_XOR(T value, int) { return value; }
__device__ void gpuAtomicAdd(Half *, Half) {}

template <int Use, class T> __global__ void k(T *p, int n) { p[max(n, 1)] = T(); }

// CHECK: k<1, float> 256
Tensor forward(Tensor x, const std::optional<Tensor> &bias, c10::optional<Generator> given) {
  TORCH_CHECK(x.dtype() == torch::kFloat32 && x.sizes() == IntArrayRef({2, 3}), "no semicolon")
  TORCH_CHECK_EQ(x.dim(), 2) << "rank";
  const at::cuda::OptionalCUDAGuard guard(device_of(x));
  const TensorArg arg{x, "x", 1};
  checkAllSameGPU("forward", {arg, arg});
  auto out = torch::empty({x.size(0), 4}, torch::dtype(kInt).device(kCUDA, x.get_device()));
  out = (2 * out.view({-1, 2}).sum({0}, true) + bias.value().to(kHalf)).contiguous();
  out.index_put_({indexing::Slice(1, indexing::None), 0}, 1.0);
  int64_t variable_length[x.dim()];
  torch::from_blob(variable_length, {x.dim()}, kLong);
  auto [sorted, order] = out.sort(0);
  auto *generator = get_generator_or_default<CUDAGeneratorImpl>(
      given, at::cuda::detail::getDefaultCUDAGenerator());
  std::lock_guard<std::mutex> lock(generator->mutex_);
  std::unordered_map<int, std::shared_ptr<int>> comes_with_pytorch;
  k<1><<<at::cuda::getCurrentDeviceProperties()->multiProcessorCount, max(256, 128), 0,
         at::cuda::getCurrentCUDAStream()>>>(sorted.data<float>(), order.max().item<int>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

template <int Use> void launch(Tensor x) { k<Use><<<1, 64>>>(x.data_ptr<int>(), 0); }

// CHECK-NEXT: k<2, int> 64
PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.doc() = "demo";
  m.def("launch", &launch<2>, py::arg("x") = py::none(), py::call_guard<py::gil_scoped_release>());
  py::class_<Tensor>(m, "T").def(py::init<int>()).def("dim", &Tensor::dim);
}

// CHECK-NEXT: k<3, int> 64
TORCH_LIBRARY_IMPL(demo, CUDA, m) { m.impl("launch", TORCH_FN(launch<3>)); }

// A check that fails rules its launch out.
// CHECK-NEXT: k<4, int> 96
static void checked(int threads) {
  TORCH_CHECK(threads <= 1024);
  k<4, int><<<1, threads>>>(nullptr, 0);
}
void callers(bool large) { checked(large ? 4096 : 96); }
