// The types and device functions of the stand-in make the accesses that PyTorch's do.
// RUN: %expect --figures %s --headers builtin --block 64
// RUN: %expect --figures %s --headers builtin --block 64 -D__CUDA_NO_HALF_OPERATORS__ \
// RUN:   -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_BFLOAT16_CONVERSIONS__

#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/DeviceUtils.cuh>
#include <ATen/cuda/NumericLimits.cuh>
#include <ATen/cuda/PhiloxUtils.cuh>
#include <ATen/cuda/detail/KernelUtils.h>
#include <ATen/native/cuda/block_reduce.cuh>
#include <c10/cuda/CUDAMathCompat.h>
#include <c10/util/Float8_e4m3fn.h>

static_assert(std::numeric_limits<c10::Float8_e4m3fn>::max().x == 0x7e);
static_assert(at::numeric_limits<int8_t>::upper_bound() == 127);
static_assert(std::is_same_v<decltype(at::Half() * 2), at::Half>);
static_assert(std::is_same_v<decltype(at::Half() * 2.0), double>);
static_assert(int(at::kBFloat16) == 15 && int(at::kFloat8_e4m3fn) == 24);

__global__ void narrow(c10::Float8_e4m3fn *out, const at::BFloat16 *in) { //~ kernel ok
  const at::Half x = static_cast<at::Half>(in[threadIdx.x]); //~ global load width=2 2/2
  out[threadIdx.x] = c10::cuda::compat::max(x, at::numeric_limits<float>::lower_bound());
  //~ global store width=1 1/1
}

__global__ void rotate(c10::complex<float> *out, const c10::complex<float> *in) { //~ kernel ok
  const c10::complex<float> z = in[threadIdx.x]; //~ global load width=8 8/8
  out[threadIdx.x] = std::exp(std::conj(z) * 2.0f) + WARP_SHFL_XOR(z, 1);
  //~ global store width=8 8/8
}

__global__ void atomics(at::Half *h, int64_t *l, float *f, at::BFloat16 *b) { //~ kernel ok
  atomicAdd(h + threadIdx.x, at::Half(1));           //~ global atomic width=2
  gpuAtomicAdd(l + threadIdx.x, 1);                  //~ global atomic width=8
  gpuAtomicMax(f + threadIdx.x, 1);                  //~ global atomic width=4
  at::native::fastAtomicAdd(b, 1, 2, b[9], true);    //~ global atomic width=2
}

__global__ void total(at::Half *p, int n, at::PhiloxCudaState state) { //~ kernel ok
  __shared__ at::Half partials[32];
  const auto [seed, offset] = at::cuda::philox::unpack(state);
  at::Half sum = at::Philox4_32(seed, threadIdx.x, offset)();
  CUDA_KERNEL_LOOP(i, n) sum += p[i]; //~ global load width=2 2/2
  p[0] = at::native::cuda_utils::BlockReduceSum(sum, partials);
  //~ shared store partials
  //~ shared load partials
}
