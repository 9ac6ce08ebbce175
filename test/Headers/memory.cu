// Each access that a header makes is one instruction of the right width.
// RUN: %builtin %ir %s | FileCheck %s
#include <cooperative_groups/memcpy_async.h>
#include <cuda/atomic>
#include <cuda/pipeline>
#include <cuda_bf16.h>
#include <cuda_pipeline.h>

// CHECK-LABEL: define {{.*}} @atomics
extern "C" __global__ void atomics(int *i, unsigned *u, double *d, half *h, half2 *h2, nv_bfloat16 *b, float4 *f4) {
  atomicAdd(i, 2);       // CHECK: atomicrmw add ptr %{{.*}}, i32 2
  atomicMax(u, 2);       // CHECK: atomicrmw umax
  atomicMin_block(i, 2); // CHECK: atomicrmw min
  atomicInc(u, 9);       // CHECK: atomicrmw uinc_wrap
  atomicCAS(i, 1, 2);    // CHECK: cmpxchg
  atomicAdd(d, 1);       // CHECK: atomicrmw fadd ptr %{{.*}}, double
  atomicAdd(h, h[1]);    // CHECK: atomicrmw fadd ptr %{{.*}}, half
  atomicAdd(b, b[1]);    // CHECK: atomicrmw fadd ptr %{{.*}}, bfloat
  atomicAdd(h2, h2[1]);  // CHECK: atom.add.noftz.f16x2
  atomicAdd(f4, f4[1]);  // CHECK: atom.global.add.v4.f32
  cuda::atomic_ref<int, cuda::thread_scope_device>(*i).fetch_or(4); // CHECK: atomicrmw or
}

// CHECK-LABEL: define {{.*}} @pair
// CHECK-NOT: load half
// CHECK: load {{<2 x half>|i32}}, {{.*}} align 4
// CHECK-NOT: load
extern "C" __global__ void pair(const half2 *in, float *out) {
  half2 v = in[threadIdx.x];
  out[threadIdx.x] = (float)v.x * __half2float(v.y);
}

// CHECK-LABEL: define {{.*}} @hints
extern "C" __global__ void hints(float4 *f4, half *h, double *d) {
  __stcs(f4, __ldg(f4 + 1));
  // CHECK: load <4 x i32>, ptr addrspace(1) {{.*}} align 16
  // CHECK: st.global.cs.v4.b32
  __stcg(h, __ldcs(h + 1));
  // CHECK: ld.global.cs.{{[ub]}}16
  // CHECK: st.global.cg.{{[ub]}}16
  *d = __ldlu(d + 1); // CHECK: ld.global.lu.v2.b32
}

// CHECK-LABEL: define {{.*}} @copies
extern "C" __global__ void copies(const float *in) {
  __shared__ __align__(16) float tile[1024];
  __pipeline_memcpy_async(tile + 2 * threadIdx.x, in, 8, 2);
  // CHECK: cp.async.ca.shared.global {{.*}} i32 8, i32 6)
  __pipeline_wait_prior(2); // CHECK: cp.async.wait_group {{.*}}(i32 2)
  auto pipe = cuda::make_pipeline();
  cuda::memcpy_async(tile, in, cuda::aligned_size_t<16>(16), pipe);
  // CHECK: cp.async.cg.shared.global [$0], [$1], 16;
  auto block = cooperative_groups::this_thread_block();
  cooperative_groups::memcpy_async(block, tile, in, sizeof(tile));
  cooperative_groups::wait(block);
  // CHECK-DAG: cp.async.ca.shared.global {{.*}} i32 4)
  // CHECK-DAG: @llvm.nvvm.barrier
}

// CHECK-LABEL: define {{.*}} @images
extern "C" __global__ void images(cudaTextureObject_t t, cudaSurfaceObject_t s) {
  surf2Dwrite(tex2D<float4>(t, threadIdx.x, 0.5f), s, 0, 0);
  // CHECK: @__warplint_tex16(
  // CHECK: @__warplint_surf_write16(
  surf1Dwrite(surf1Dread<uchar2>(s, 0), s, 2); // CHECK: @__warplint_surf_read2(
}
