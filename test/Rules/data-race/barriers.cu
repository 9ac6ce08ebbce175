// Each kind of barrier orders its own threads, and no others.
// RUN: %expect --rule data-race %s --block 128 --arch h100

#include <cooperative_groups.h>
#include <cuda/barrier>
namespace cg = cooperative_groups;

__global__ void within_tiles(float *out, const float *in) {
  __shared__ float s[128];
  s[threadIdx.x] = in[threadIdx.x];
  cg::tiled_partition<16>(cg::this_thread_block()).sync();
  out[blockIdx.x * 128 + threadIdx.x] = s[threadIdx.x ^ 8];
}

__global__ void across_tiles(float *out, const float *in) {
  __shared__ float s[128];
  s[threadIdx.x] = in[threadIdx.x];
  cg::tiled_partition<16>(cg::this_thread_block()).sync();
  out[blockIdx.x * 128 + threadIdx.x] = s[threadIdx.x ^ 16]; //~ warning
}

__global__ void within_named(float *out, const float *in) {
  __shared__ float s[128];
  s[threadIdx.x] = in[threadIdx.x];
  asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 64) : "memory");
  out[blockIdx.x * 128 + threadIdx.x] = s[threadIdx.x ^ 32];
}

__global__ void across_named(float *out, const float *in) {
  __shared__ float s[128];
  s[threadIdx.x] = in[threadIdx.x];
  asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 64) : "memory");
  out[blockIdx.x * 128 + threadIdx.x] = s[threadIdx.x ^ 64]; //~ error
}

__global__ void producer_arrives(float *out, const float *in) {
  __shared__ float s[64];
  if (threadIdx.x >= 64) {
    s[threadIdx.x - 64] = in[threadIdx.x];
    asm volatile("bar.arrive 1, 128;" ::: "memory");
  } else {
    asm volatile("bar.sync 1, 128;" ::: "memory");
    out[blockIdx.x * 64 + threadIdx.x] = s[threadIdx.x];
  }
}

__global__ void written_before_arriving(float *out, const float *in) {
  __shared__ float s[128];
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0)
    init(&ready, 128);
  __syncthreads();
  s[threadIdx.x] = in[threadIdx.x];
  ready.wait(ready.arrive());
  out[blockIdx.x * 128 + threadIdx.x] = s[threadIdx.x ^ 64];
}

__global__ void written_after_arriving(float *out, const float *in) {
  __shared__ float s[128];
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0)
    init(&ready, 128);
  __syncthreads();
  auto token = ready.arrive();
  s[threadIdx.x] = in[threadIdx.x];
  ready.wait(std::move(token));
  out[blockIdx.x * 128 + threadIdx.x] = s[threadIdx.x ^ 64]; //~ error
}

__global__ void __cluster_dims__(2, 1, 1) cluster_wide(float *out, const float *in) {
  __shared__ float s[128];
  cg::cluster_group cluster = cg::this_cluster();
  s[threadIdx.x] = in[threadIdx.x];
  cluster.sync();
  out[blockIdx.x * 128 + threadIdx.x] =
      s[threadIdx.x ^ 64] + cluster.map_shared_rank(s, cluster.block_rank() ^ 1)[threadIdx.x];
  cluster.sync();
}

__global__ void grid_wide(float *data, float *out) {
  data[blockIdx.x * 128 + threadIdx.x] = threadIdx.x;
  cg::this_grid().sync();
  out[blockIdx.x * 128 + threadIdx.x] = data[(blockIdx.x ^ 1) * 128 + threadIdx.x];
}

// warplint: grid=8
__global__ void only_block_wide(float *data, float *out) {
  data[blockIdx.x * 128 + threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[blockIdx.x * 128 + threadIdx.x] = data[(blockIdx.x ^ 1) * 128 + threadIdx.x];
  //~ error: blocks race
}

// A rank is made from all axes of the grid, which need not have them.
__global__ void __cluster_dims__(2, 1, 1) ranks(unsigned *out) {
  unsigned rank;
  asm("mov.u32 %0, %%cluster_ctarank;" : "=r"(rank));
  out[blockIdx.x * 128 + threadIdx.x] = rank + cg::this_grid().thread_rank();
}

__global__ void used_before_its_init(float *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0)
    init(&ready, 128);
  ready.arrive_and_wait(); //~ error: `ready`
  out[blockIdx.x * 128 + threadIdx.x] = 0;
}
