// RUN: %expect --rule async-hazard %s --block 128 --arch sm_90a

#include <cstdint>

#define FENCE asm volatile("wgmma.fence.sync.aligned;" ::: "memory")
#define COMMIT asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory")
#define WAIT(n) asm volatile("wgmma.wait_group.sync.aligned " #n ";" ::: "memory")
#define MULTIPLY(d)                                                                                \
  asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0,%1,%2,%3}, %4, %5, 1, 1, 1," \
               " 0, 0;" : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w) : "l"(a), "l"(b))

__global__ void right(float4 *out, uint64_t a, uint64_t b, int n) {
  float4 d = {};
  for (int i = 0; i < n; ++i) {
    FENCE;
    MULTIPLY(d);
    MULTIPLY(d);
    COMMIT;
    WAIT(1);
  }
  WAIT(0);
  out[threadIdx.x] = d;
}

__global__ void no_fence(float4 *out, uint64_t a, uint64_t b) {
  float4 d = {};
  MULTIPLY(d); //~ error: no `wgmma.fence`
  COMMIT;
  WAIT(0);
  out[threadIdx.x] = d;
}

__global__ void leaves_one_pending(float *out, uint64_t a, uint64_t b) {
  float4 d = {};
  FENCE;
  MULTIPLY(d); //~ marked: starts the `wgmma`
  COMMIT;
  WAIT(1);
  out[threadIdx.x] = d.x; //~ error: in flight
}
