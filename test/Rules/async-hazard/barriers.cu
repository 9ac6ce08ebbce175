// RUN: %expect --rule async-hazard %s --block 128 --arch h100

#include <cstdint>
#include <cuda/barrier>

template <int Expected> __device__ void stage(float *out, const float *in) {
  __shared__ alignas(128) float tile[1024];
  __shared__ uint64_t full;
  uint32_t b = __cvta_generic_to_shared(&full), t = __cvta_generic_to_shared(tile);
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1; fence.proxy.async.shared::cta;" ::"r"(b));
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(b), "n"(Expected));
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1], 4096, [%2];" ::"r"(t), "l"(in), "r"(b) : "memory");
  }
  __syncthreads();
  asm volatile("{.reg .pred p; L: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], 0; @!p bra L;}"
               //~ error kernels=1: never ends
               //~ label: 4096 bytes arrive
               ::"r"(b) : "memory");
  out[threadIdx.x] = tile[threadIdx.x];
}
__global__ void expects_too_much(float *out, const float *in) { stage<8192>(out, in); }
__global__ void expects_what_comes(float *out, const float *in) { stage<4096>(out, in); }

__global__ void counts_too_many(float *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0)
    init(&ready, 256);
  __syncthreads();
  ready.arrive_and_wait(); //~ error //~ label: 128 of 256 arrivals come
  out[threadIdx.x] = 0;
}

__global__ void counts_the_block(float *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0)
    init(&ready, blockDim.x);
  __syncthreads();
  for (int i = 0; i < 5; ++i)
    ready.arrive_and_wait();
  out[threadIdx.x] = 0;
}

__global__ void named_waits_for_more(float *out) {
  if (threadIdx.x < 64)
    asm volatile("bar.sync 1, 96;"); //~ error //~ label: waits for 96 threads, and 64 arrive
  out[threadIdx.x] = 0;
}

__global__ void named_counts_its_warps(float *out) {
  if (threadIdx.x < 64)
    asm volatile("bar.sync 1, 64;");
  out[threadIdx.x] = 0;
}
