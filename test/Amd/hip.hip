// One HIP source, for both vendors.
// REQUIRES: libclc
// RUN: %expect --figures %s --arch sm_90,gfx942,gfx1100
// RUN: warplint --fail-on never --summary --arch gfx942 %s | FileCheck %s
// Our own headers trigger no finding.
// RUN: warplint --fail-on never --notes --format compact --arch gfx942 %s | not grep host-code
#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

// CHECK: registers {{[0-9]+}} per thread (backend; VGPRs, and {{[0-9]+}} SGPRs per wave)
// CHECK: occupancy 100%: 8 blocks and 32 waves per CU, limited by waves
// warplint: block=256
__global__ void waves(float *out) { //~ gfx942 kernel ok //~ gfx1100 kernel ok
  __shared__ float words[2048];
  words[threadIdx.x] = out[threadIdx.x];
  //~ sm_90 shared store 1/1 //~ gfx1100 shared store 1/1 //~ gfx942 shared store 2/2
  //~ sm_90 global load 4/4 //~ gfx1100 global load 1/1 //~ gfx942 global load 2/2
  __syncthreads();
  if (threadIdx.x / 32 == 1) //~ sm_90 branch uniform //~ gfx1100 branch uniform //~ gfx942 branch boundary
    out[0] = 1;
  if (threadIdx.x / warpSize == 1) //~ gfx942 branch uniform
    out[1] = 1;
  int first = __shfl((int)threadIdx.x, 0, 32);
  out[threadIdx.x] = words[first]; //~ gfx942 shared load 2/2 exact //~ gfx1100 shared load 1/1 exact
  if (__ballot(threadIdx.x % 64 == 40) != 0) //~ gfx942 branch uniform
    out[2] = 1;
}

__global__ void library(float *x, __half2 *h, int *i) { //~ gfx942 kernel ok //~ gfx1100 kernel ok
  x[0] = __expf(x[1]) + rsqrtf(x[2]) + powf(x[3], x[4]) + __frcp_rn(x[5]) + sinf(x[6]);
  i[0] = __clz(i[1]) + __ffs(i[2]) + __mul24(i[3], i[4]) + __popcll(__activemask());
  atomicAdd(h + threadIdx.x, __hfma2(h[0], h[1], h[2]));
  x[1] = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block()).shfl_down(x[0], 1);
}

// A count that would leave something out is not given.
__global__ void prints(float *x) { printf("%f", x[0]); }
//~ sm_90 kernel ok //~ gfx942 kernel partial: its registers are not known

// warplint: block=256
__global__ void hinted(float *out, const float *in) { //~ gfx942 kernel ok
  float value = __ldcs(in + threadIdx.x); //~ gfx942 global load 2/2
  __stcs(out + threadIdx.x, value);
}
