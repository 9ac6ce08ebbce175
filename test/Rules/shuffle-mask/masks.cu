// RUN: %expect --rule shuffle-mask %s --block 256

__global__ void short_mask(float *out, const float *in) {
  float x = in[threadIdx.x];
  for (int d = 16; d; d /= 2)
    x += __shfl_xor_sync(0xffff, x, d);
  //~ error: its mask leaves them out
  //~ label: thread 16 is lane 16, and calls with the mask 0xffff
  out[threadIdx.x] = x;
}

__global__ void short_mask_in_a_branch(float *out, const float *in) {
  float x = in[threadIdx.x];
  if (threadIdx.x % 32 < 16)
    for (int d = 8; d; d /= 2)
      x += __shfl_xor_sync(0xffff, x, d);
  out[threadIdx.x] = x;
}

__global__ void a_mask_for_each_half(float *out, const float *in) {
  out[threadIdx.x] = __shfl_sync(0xffffu << (threadIdx.x & 16), in[threadIdx.x], 0, 16);
}

__global__ void vote(int *out, const int *in) {
  out[threadIdx.x] = __any_sync(0xfffffff, in[threadIdx.x]); //~ error
}

__global__ void only_lane_0_counts(float *out, const float *in) {
  float x = in[threadIdx.x];
  if (threadIdx.x < 8) {
    for (int d = 4; d; d /= 2)
      x += __shfl_down_sync(0xff, x, d);
    if (threadIdx.x == 0)
      *out = x;
  }
}
