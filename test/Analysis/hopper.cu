// Bulk copies, matrix operands and distributed shared memory are accesses, and what orders them is
// in the trace.
// RUN: %expect --figures %s --arch sm_90a
// RUN: warplint %s --arch sm_90a --dump=trace --fail-on never | FileCheck %s

#include <cuda.h>

#define SHARED(Pointer) static_cast<unsigned>(__cvta_generic_to_shared(Pointer))

// CHECK-LABEL: trace: pipeline
// CHECK: mbarrier init lanes=0x1 runs=1 `full` address=16384 value=1
// CHECK: barrier lanes=0xffffffff
// CHECK: mbarrier arrive.expect_tx lanes=0x1 runs=1 `full` address=16384 value=16384
// CHECK-NEXT: global tensor-copy `map` {{.*}} bytes=8192
// CHECK-NEXT: shared tensor-copy `tile` {{.*}} bytes=8192
// CHECK-NEXT: mbarrier complete_tx lanes=0x1 runs=1 `full` address=16384 value=8192
// CHECK: mbarrier wait.parity lanes=0xffffffff runs=1 `full` address=16384 value=0
// CHECK-NEXT: wgmma fence
// CHECK: wgmma commit
// CHECK-NEXT: wgmma wait {{.*}} value=0
// CHECK: named barrier sync lanes=0xffffffff runs=1 id=3 value=128
// CHECK: bulk group commit
// CHECK-NEXT: bulk group wait.read {{.*}} value=0
__global__ void pipeline(const __grid_constant__ CUtensorMap map, const CUtensorMap *other, float *out) {
  //~ kernel ok frame=0
  __shared__ __align__(1024) char tile[16384];
  __shared__ unsigned long long full;
  const unsigned to = SHARED(tile), bar = SHARED(&full);
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(bar));
  __syncthreads();
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], 16384;" ::"r"(bar));
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 //~ global load tensor-copy map bytes=8192 exact own
                 //~ shared store tensor-copy tile bytes=8192 exact own
                 " [%0], [%1, {0, 0}], [%2];" ::"r"(to), "l"(&map), "r"(bar));
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 //~ shared store bytes=? unknown distributed: the box of its tensor map is not known
                 ".multicast::cluster [%0], [%1, {0, 0}], [%2], 3;" ::"r"(to + 8192), "l"(other), "r"(bar));
  }
  asm volatile("{ .reg .pred p; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], 0;"
               "@p bra DONE; bra AGAIN; DONE: }" ::"r"(bar));
  const unsigned long long matrix = (to & 0x3ffff) >> 4 | 1ULL << 62;
  float d[4] = {};
  asm volatile("wgmma.fence.sync.aligned;");
  // Operands of 2048 and 256 bytes in one array are one entry.
  asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;"
               //~ shared load matrix-operand tile bytes=1152 runs=2
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "l"(matrix), "l"(matrix + 512));
  asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, {%4, %4, %4, %4}, %5, 1, 1, 1, 0;"
               //~ matrix-operand bytes=256 //~ no matrix-operand bytes=2048
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]) : "r"(0), "l"(matrix));
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;");
  out[threadIdx.x] = d[0]; //~ global store runs=1 exact
  asm volatile("bar.sync 3, 128;");
  if (threadIdx.x == 0) {
    asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%0], [%1], 512;"
                 //~ global atomic bulk-copy out bytes=512 //~ shared load bulk-copy tile bytes=512
                 ::"l"(out), "r"(to));
    asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;");
  }
}

void launch(void *data, const CUtensorMap *other, float *out) {
  CUtensorMap map;
  const cuuint64_t sizes[] = {4096, 4096}, strides[] = {8192};
  const cuuint32_t box[] = {64, 64}, steps[] = {1, 1};
  cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, data, sizes, strides, box, steps,
                         CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  pipeline<<<1, 128>>>(map, other, out);
}

// A loop that does more than wait may run any number of times.
// warplint: block=32
__global__ void busy(float *out) {
  __shared__ unsigned long long full;
  for (unsigned done = 0; !done;) {
    out[threadIdx.x] += 1; //~ global store runs=?
    asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
                 : "=r"(done) : "r"(SHARED(&full)));
  }
}

// warplint: block=32
__global__ void __cluster_dims__(2, 1, 1) neighbours(float *out) {
  __shared__ float s[1024];
  unsigned rank, blocks, there;
  asm("mov.u32 %0, %%cluster_ctarank;" : "=r"(rank));
  asm("mov.u32 %0, %%cluster_nctarank;" : "=r"(blocks));
  s[threadIdx.x * blocks] = 0; //~ shared store 2/1 exact own
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(there) : "r"(SHARED(s + threadIdx.x * 4)), "r"(rank ^ 1));
  asm volatile("st.async.shared::cluster.mbarrier::complete_tx::bytes.u32 [%0], 1, [%0];" ::"r"(there));
  //~ shared store st-async s 4/1 assumed distributed
  float *mapped = static_cast<float *>(__cluster_map_shared_rank(s, rank ^ 1));
  const float v = mapped[threadIdx.x]; //~ shared load s 1/1 distributed
  out[threadIdx.x] = s[static_cast<int>(v)]; //~ shared load own
  float *scattered = static_cast<float *>(__cluster_map_shared_rank(s, threadIdx.x % 2));
  scattered[threadIdx.x * 32] = 0; //~ shared store ?/? distributed
}
