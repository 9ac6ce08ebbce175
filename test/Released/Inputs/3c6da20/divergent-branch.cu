// warplint: block=256
__global__ void sum(float *out, const float *in) {
  __shared__ float partial[256];
  int tid = threadIdx.x;
  partial[tid] = in[blockIdx.x * 256 + tid];
  __syncthreads();
  for (int s = 1; s < 256; s *= 2) {
    if (tid % (2 * s) == 0)
      partial[tid] += partial[tid + s];
    __syncthreads();
  }
  if (tid == 0)
    out[blockIdx.x] = partial[0];
}
