// Assembly and intrinsics that may touch memory or synchronise leave a gap; the others leave none.
// RUN: %expect --figures %s --arch gfx942 --block 64
#include <hip/hip_runtime.h>

__global__ void waits(float *p) { //~ kernel ok
  float x = p[threadIdx.x];
  asm volatile("s_waitcnt vmcnt(0)\n v_add_f32 %0, %0, %0 ; ds_read_b32\n s_barrier" : "+v"(x));
  __builtin_amdgcn_s_setprio(1);
  p[threadIdx.x] = x;
}

__global__ void reads(float *p) { //~ kernel partial: `ds_read_b32`, which is not modelled
  float x;
  asm volatile("ds_read_b32 %0, %1" : "=v"(x) : "v"(threadIdx.x * 4));
  p[threadIdx.x] = x;
}

__global__ void masks(float *p) { //~ kernel partial: `s_mov_b64`, which is not modelled
  asm volatile("s_mov_b64 exec, 1");
  p[threadIdx.x] = 0;
}

__global__ void meets(float *p) { //~ kernel partial: `llvm.amdgcn.ds.gws.barrier`
  __builtin_amdgcn_ds_gws_barrier(1, 0);
  p[threadIdx.x] = 0;
}
