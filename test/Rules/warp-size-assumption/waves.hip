// RUN: %expect --rule warp-size-assumption %s --arch gfx942 --block 256
// RUN: warplint %s --arch gfx1100 --block 256 | FileCheck %s --implicit-check-not='has 64'
// CHECK: 1 file
#include <hip/hip_runtime.h>

__global__ void half_a_wave(float *out, const float *in) {
  float x = in[threadIdx.x];
  for (int d = 16; d; d /= 2)
    x += __shfl_down(x, d); //~ warning: covers 32 lanes of a wave that has 64
  if (threadIdx.x % warpSize == 0)
    out[threadIdx.x / warpSize] = x;
}

__global__ void whole_wave(float *out, const float *in) {
  float x = in[threadIdx.x];
  for (int d = warpSize / 2; d; d /= 2)
    x += __shfl_down(x, d);
  if (threadIdx.x % warpSize == 0)
    out[threadIdx.x / warpSize] = x;
}

__global__ void groups_of_32(float *out, const float *in) {
  float x = in[threadIdx.x];
  for (int d = 16; d; d /= 2)
    x += __shfl_down(x, d, 32);
  if (threadIdx.x % 32 == 0)
    out[threadIdx.x / 32] = x;
}

__global__ void narrow_shift(int *out, const int *in) {
  out[threadIdx.x] = __popcll(__ballot(in[threadIdx.x]) & ((1u << threadIdx.x % warpSize) - 1));
  //~ warning: shifts 32 bits
}
