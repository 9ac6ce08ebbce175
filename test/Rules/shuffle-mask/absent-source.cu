// Only 20 lanes take part, so a shuffle by 16 reads lanes that are not there, and the product is spoilt.
// RUN: %expect --rule shuffle-mask %s

__global__ void product(const float *in, float *out) {
  unsigned live = __ballot_sync(~0u, threadIdx.x < 20);
  if (threadIdx.x >= 20) return;
  float v = in[blockIdx.x * 32 + threadIdx.x];
  for (int d = 16; d; d /= 2)
    v *= __shfl_down_sync(live, v, d); //~ warning
  if (threadIdx.x == 0) out[blockIdx.x] = v;
}

__global__ void product_fixed(const float *in, float *out) {
  unsigned live = __ballot_sync(~0u, threadIdx.x < 20);
  if (threadIdx.x >= 20) return;
  float v = in[blockIdx.x * 32 + threadIdx.x];
  for (int d = 16; d; d /= 2) {
    float other = __shfl_down_sync(live, v, d);
    v *= threadIdx.x + d < 20 ? other : 1.f;
  }
  if (threadIdx.x == 0) out[blockIdx.x] = v;
}

void run(const float *in, float *out) {
  product<<<64, 32>>>(in, out);
  product_fixed<<<64, 32>>>(in, out);
}
