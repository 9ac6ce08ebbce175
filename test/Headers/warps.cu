// Shuffles, votes, groups and matrix functions become NVVM's own intrinsics.
// RUN: %builtin %ir %s | FileCheck %s --implicit-check-not=alloca
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <mma.h>
namespace cg = cooperative_groups;
using namespace nvcuda;

// CHECK-LABEL: define {{.*}} @shuffles
extern "C" __global__ void shuffles(int *i, double *d, half2 *h) {
  *i = __shfl_up_sync(~0u, *i, 1, 8);    // CHECK: shfl.sync.up.i32(i32 -1, {{.*}}, i32 1, i32 6144)
  *i = __shfl_xor_sync(~0u, *i, 4);      // CHECK: shfl.sync.bfly.i32(i32 -1, {{.*}}, i32 4, i32 31)
  *d = __shfl_down_sync(~0u, *d, 2, 16); // CHECK-COUNT-2: shfl.sync.down.i32({{.*}}, i32 2, i32 4127)
  *h = __shfl_sync(~0u, *h, 0);          // CHECK: shfl.sync.idx.i32
  *i = __ballot_sync(~0u, *i);           // CHECK: vote.ballot.sync
  *i = __match_any_sync(~0u, *i);        // CHECK: match.any.sync.i32
  *i = __reduce_max_sync(0xff, *i);      // CHECK: redux.sync.max(i32 %{{.*}}, i32 255)
}

// CHECK-LABEL: define {{.*}} @tiles
// CHECK: read.ptx.sreg.tid.x
// CHECK-COUNT-3: shfl.sync.bfly.i32({{.*}}, i32 6175)
// CHECK-NOT: shfl.sync.bfly
// CHECK-COUNT-3: shfl.sync.up.i32({{.*}}, i32 6144)
// CHECK: bar.warp.sync
// CHECK: @__warplint_grid_sync
extern "C" __global__ void tiles(float *f, float3 *v) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  float sum = cg::reduce(tile, f[block.thread_rank()], cg::plus<float>());
  f[tile.meta_group_rank()] = cg::inclusive_scan(tile, sum);
  tile.sync();
  cg::this_grid().sync();
  *v = cg::coalesced_threads().shfl(*v, 0);
}

// CHECK-LABEL: define {{.*}} @product
extern "C" __global__ void product(const half *in, float *out) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
  wmma::fill_fragment(c, 0);
  wmma::load_matrix_sync(a, in, 24); // CHECK: m16n16k16.load.a.row.stride.f16{{.*}} i32 24)
  wmma::load_matrix_sync(b, in, 40); // CHECK: m16n16k16.load.b.col.stride.f16{{.*}} i32 40)
  wmma::mma_sync(c, a, b, c);        // CHECK: m16n16k16.mma.row.col.f32.f32
  wmma::store_matrix_sync(out, c, 16, wmma::mem_col_major); // CHECK: store.d.col.stride.f32
}
