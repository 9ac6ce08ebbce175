// `s_barrier` counts the waves that arrive, so one half of a block may run a barrier behind the other.
// RUN: %expect --rule divergent-barrier %s --block 512 --arch gfx942
// RUN: %expect --rule divergent-barrier %s --block 512

#include <hip/hip_runtime.h>

__device__ void rounds(float *p, int n) {
  for (int i = 0; i < n; ++i) {
    p[threadIdx.x] += 1;
    __builtin_amdgcn_s_barrier();
  }
}

__global__ void ping_pong(float *p, int n) {
  if (threadIdx.x >= 256)
    __builtin_amdgcn_s_barrier();
  rounds(p, n);
  if (threadIdx.x < 256)
    __builtin_amdgcn_s_barrier();
  p[threadIdx.x] *= 2;
}

__global__ void never_catches_up(float *p, int n) {
  if (threadIdx.x >= 256)
    __builtin_amdgcn_s_barrier(); //~ error
  rounds(p, n);
  p[threadIdx.x] *= 2;
}

// The language allows no such thing.
__global__ void portable_barriers(float *p) {
  if (threadIdx.x >= 256)
    __syncthreads(); //~ error
  p[threadIdx.x] += 1;
  if (threadIdx.x < 256)
    __syncthreads(); //~ error
  p[threadIdx.x] *= 2;
}
