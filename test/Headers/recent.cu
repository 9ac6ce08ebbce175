// The device functions of Hopper and Blackwell become the instructions that they stand for.
// RUN: %builtin %ir %s | FileCheck %s --implicit-check-not=alloca
#include <cooperative_groups.h>
#include <cuda_fp4.h>
#include <cuda_pipeline.h>

struct alignas(16) Node {
  long key, value;
};

// CHECK-LABEL: define {{.*}} @wide
extern "C" __global__ void wide(Node *nodes, float2 *f) {
  nodes[1] = atomicCAS(nodes, nodes[2], nodes[3]); // CHECK: cmpxchg ptr %{{.*}}, i128
  nodes[2] = atomicExch(nodes, nodes[4]);          // CHECK: atomicrmw xchg ptr %{{.*}}, i128
  // 17 and 9, after folding.
  f[0].x = __ffma2_rn({2, 3}, {4, 5}, {1, 2}).y; // CHECK: store float 1.7{{0*}}e+01
  f[9].x = __fadd2_rn({2, 3}, {7, 5}).x;         // CHECK: store float 9.0
}

#ifndef WIDE_ONLY
// CHECK-LABEL: define {{.*}} @clusters
extern "C" __global__ void clusters(unsigned *out) {
  __shared__ unsigned mine;
  *out = __clusterRelativeBlockRank(); // CHECK: sreg.cluster.ctarank
  __cluster_barrier_arrive_relaxed();  // CHECK: barrier.cluster.arrive.relaxed
  __cluster_barrier_wait();            // CHECK: barrier.cluster.wait
  *(unsigned *)__cluster_map_shared_rank(&mine, 1) = cooperative_groups::this_cluster().thread_index().y;
  // CHECK-DAG: @llvm.nvvm.mapa({{.*}}, i32 1)
  // CHECK-DAG: sreg.cluster.ctaid.y
}

// CHECK-LABEL: define {{.*}} @barriers
extern "C" __global__ void barriers() {
  __shared__ __mbarrier_t barrier;
  __mbarrier_init(&barrier, 32);  // CHECK: mbarrier.init.shared.b64 {{.*}}, i32 32)
  __pipeline_arrive_on(&barrier); // CHECK: cp.async.mbarrier.arrive.shared.b64
  __mbarrier_token_t token = __mbarrier_arrive(&barrier); // CHECK: mbarrier.arrive.shared.b64
  while (!__mbarrier_try_wait(&barrier, token, 100)) {    // CHECK: mbarrier.try_wait.shared.b64
  }
}

static_assert(sizeof(__nv_fp6x4_e3m2) == 4 && sizeof(__nv_fp4x4_e2m1) == 2, "");

// CHECK-LABEL: define {{.*}} @narrow
extern "C" __global__ void narrow(const float2 *in, __nv_fp4x2_storage_t *four, __nv_fp6x2_e2m3 *six) {
  *four = __nv_cvt_float2_to_fp4x2(in[0], __NV_E2M1, cudaRoundNearest);
  // CHECK: @__warplint_to_fp8x2
  // CHECK: store i8
  *six = __nv_fp6x2_e2m3(in[1]);
  // CHECK: @__warplint_to_fp8x2
  // CHECK: store i16
}
#endif
