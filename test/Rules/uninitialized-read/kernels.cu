// RUN: %expect --rule uninitialized-read %s --block 128

__global__ void half_written(float *out, const float *in) {
  __shared__ float s[128];
  if (threadIdx.x < 64)
    s[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x];
  //~ warning: `s` is read before it is written
  //~ label: thread 64 reads `s[64]`
}

__global__ void read_and_dropped(float *out, const float *in) {
  __shared__ float s[128];
  if (threadIdx.x < 64)
    s[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  float doubled = 2 * s[threadIdx.x ^ 1];
  if (threadIdx.x < 64)
    out[threadIdx.x] = doubled;
}

__global__ void never_cleared(int *out, const int *in) {
  __shared__ int sum;
  atomicAdd(&sum, in[threadIdx.x]);
  __syncthreads();
  out[threadIdx.x] = sum; //~ warning
}

__global__ void accumulator(float *out, const float *in) {
  float sum[4];
  for (int i = 0; i < 64; ++i)
#pragma unroll
    for (int j = 0; j < 4; ++j)
      sum[j] += in[i * 4 + j]; //~ warning
  out[threadIdx.x] = sum[0] + sum[1] + sum[2] + sum[3];
}

__global__ void accumulator_cleared(float *out, const float *in) {
  float sum[4] = {};
  for (int i = 0; i < 64; ++i)
#pragma unroll
    for (int j = 0; j < 4; ++j)
      sum[j] += in[i * 4 + j];
  out[threadIdx.x] = sum[0] + sum[1] + sum[2] + sum[3];
}

__global__ void written_at_loaded_indices(float *out, const int *order) {
  __shared__ float s[128];
  s[order[threadIdx.x]] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x];
}

__global__ void set_under_the_same_condition(float *out, const float *in, int n) {
  float x;
  if (threadIdx.x < n)
    x = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < n)
    out[threadIdx.x] = x + 1;
}
