__global__ void __launch_bounds__(256, 8) sums(float *out, const float *in, int rows) {
  float sum[64] = {};
  for (int r = 0; r < rows; ++r)
#pragma unroll
    for (int c = 0; c < 64; ++c)
      sum[c] += in[(r * 64 + c) * 256 + threadIdx.x];
#pragma unroll
  for (int c = 0; c < 64; ++c)
    out[c * 256 + threadIdx.x] = sum[c];
}
