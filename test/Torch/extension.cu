// A PyTorch extension's kernels are instantiated with no PyTorch installed.
// RUN: warplint --headers builtin --fail-on never --format json %s \
// RUN:   | FileCheck %s --implicit-check-not=host-code

#include <ATen/cuda/CUDAContext.h>
#include <torch/extension.h>

// CHECK-DAG: "signature": "relu<double>(
// CHECK-DAG: "signature": "relu<float>(
// CHECK-DAG: "signature": "relu<c10::Half>(
// CHECK-DAG: "source": "launch-site"
template <typename scalar_t>
__global__ void relu(const scalar_t *in,
                     torch::PackedTensorAccessor32<scalar_t, 1> out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < out.size(0) && in[i] > 0)
    out[i] += in[i] * 0.5f;
}

torch::Tensor forward(torch::Tensor in) {
  TORCH_CHECK(in.is_cuda(), "a CUDA tensor is needed");
  auto out = torch::zeros({in.size(0)}, in.options());
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "relu", [&] {
    relu<scalar_t>
        <<<(in.numel() + 127) / 128, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
            in.data_ptr<scalar_t>(), out.packed_accessor32<scalar_t, 1>());
  });
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &forward); }
