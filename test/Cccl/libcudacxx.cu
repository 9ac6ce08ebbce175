// libcu++ itself, and not a likeness of it, is what kernels are compiled with.
// RUN: %expect %s --headers builtin --arch sm_90a
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/ptx>
#include <cuda/std/array>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <nv/target>

namespace cg = cooperative_groups;
namespace tma = cuda::device::experimental;

__global__ void fetch(const __grid_constant__ CUtensorMap map, float *out) { //~ kernel ok static=520
  __shared__ alignas(128) float tile[128];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> filled;
  if (threadIdx.x == 0) {
    init(&filled, blockDim.x);
    tma::fence_proxy_async_shared_cta();
  }
  __syncthreads();
  cuda::barrier<cuda::thread_scope_block>::arrival_token token;
  if (threadIdx.x == 0) {
    tma::cp_async_bulk_tensor_2d_global_to_shared(tile, &map, 0, 0, filled);
    token = cuda::device::barrier_arrive_tx(filled, 1, sizeof tile);
  } else {
    token = filled.arrive();
  }
  filled.wait(cuda::std::move(token));
  out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void staged(const float4 *in, float4 *out) { //~ kernel ok
  __shared__ float4 tile[128];
  auto pipe = cuda::make_pipeline();
  pipe.producer_acquire();
  cuda::memcpy_async(tile + threadIdx.x, in + threadIdx.x, cuda::aligned_size_t<16>(16), pipe);
  //~ global load in width=16 16/16
  pipe.producer_commit();
  pipe.consumer_wait();
  out[threadIdx.x] = tile[threadIdx.x];
}

__global__ void shared_stages(const float *in, float *out, int n) { //~ kernel ok static=1064
  __shared__ float tile[2][128];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  for (int i = 0; i < n; ++i) {
    pipe.producer_acquire();
    cuda::memcpy_async(block, tile[i % 2], in + i * 128, sizeof(float) * 128, pipe); //~ global load in 4/4
    pipe.producer_commit();
    pipe.consumer_wait();
    out[i * 128 + threadIdx.x] = tile[i % 2][threadIdx.x];
    pipe.consumer_release();
  }
}

__global__ void count(int *counts, int *out) {
  cuda::atomic_ref<int, cuda::thread_scope_device> mine(counts[threadIdx.x]);
  mine.fetch_add(1, cuda::memory_order_relaxed); //~ global atomic counts 4/4 exact
  cuda::atomic_ref<int, cuda::thread_scope_device> total(*counts);
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  cg::reduce_update_async(warp, total, 1, cg::plus<int>()); //~ global atomic counts 1/1 exact
  out[threadIdx.x] = cg::exclusive_scan_update(warp, total, 1); //~ global atomic counts 1/1 exact
}

__global__ void targets(nv_bfloat16 *out) {
  cuda::std::array<unsigned, 2> at = {cuda::ptx::get_sreg_laneid(), 0};
  NV_IF_ELSE_TARGET(NV_PROVIDES_SM_90, (at[1] = 1;), (at[1] = 64;))
  out[at[0] * at[1]] = cuda::std::numeric_limits<nv_bfloat16>::max(); //~ global store out 2/2 exact //~ warning narrow-access
}

void run(CUtensorMap map, float *f, float4 *f4, int *i, nv_bfloat16 *b, int n) {
  fetch<<<1, 128>>>(map, f);
  staged<<<1, 128>>>(f4, f4);
  shared_stages<<<1, 128>>>(f, f, n);
  count<<<1, 128>>>(i, i);
  targets<<<1, 32>>>(b);
}
