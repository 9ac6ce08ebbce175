// A bound that passes through `fminf` holds as one of `min` does.
// RUN: %expect --rule out-of-bounds %s --block 64

template <int Most> __device__ void later_ones(const float *in, float *out, int n) {
  __shared__ float tile[64];
  const int start = blockIdx.x * 64;
  const int size = fminf(n - start, Most);
  tile[threadIdx.x] = in[start + threadIdx.x];
  __syncthreads();
  for (int i = threadIdx.x + 1; i < size; ++i)
    out[start + threadIdx.x] += tile[i]; //~ warning kernels=1
}

__global__ void within(const float *in, float *out, int n) { later_ones<64>(in, out, n); }
__global__ void beyond(const float *in, float *out, int n) { later_ones<65>(in, out, n); }

__global__ void of_unsigned(const float *in, float *out, int n) {
  __shared__ float tile[64];
  const unsigned size = fmaxf(0, fminf(64, n - blockIdx.x * 64));
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  for (unsigned i = threadIdx.x + 1; i < size; ++i)
    out[blockIdx.x * 64 + threadIdx.x] += tile[i];
}
