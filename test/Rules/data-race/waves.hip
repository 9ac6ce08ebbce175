// The 64 lanes of a wave run in lock step.
// RUN: %expect --rule data-race %s --arch gfx942 --block 128
#include <hip/hip_runtime.h>

__global__ void within_a_wave(float *out, const float *in) {
  __shared__ volatile float s[128];
  s[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.x] = s[threadIdx.x ^ 32];
}

__global__ void between_waves(float *out, const float *in) {
  __shared__ volatile float s[128];
  s[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.x] = s[threadIdx.x ^ 64]; //~ error
}
