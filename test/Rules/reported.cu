// Questions that kernel authors have asked in public, each reduced to a few lines.
// RUN: %expect %s

// Rows of 16 threads store at four times x, so lanes 8 apart meet in one bank.
// warplint: block=16x16
__global__ void padded_and_still_two_way(float *out, const float *in) {
  __shared__ float tile[16][65];
  tile[threadIdx.y][threadIdx.x * 4] = in[threadIdx.y * 16 + threadIdx.x];
  //~ shared store 2/1 exact //~ bank-conflict: 2-way
  __syncthreads();
  out[threadIdx.y * 16 + threadIdx.x] = tile[0][threadIdx.x / 4 * 4];
}

// warplint: block=256
__global__ void sixteen_bytes_a_lane(float *out, const float *in) {
  __shared__ __align__(16) float tile[1024];
  *(float4 *)&tile[threadIdx.x * 4] = *(const float4 *)&in[threadIdx.x * 4];
  //~ shared store 4/4 width=16 exact //~ global load 16/16 width=16 exact //~ no note
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x];
}

// warplint: block=32x32 n=4096
__global__ void x_picks_the_row(float *c, const float *a, const float *b, int n) {
  int row = blockIdx.x * 32 + threadIdx.x, col = blockIdx.y * 32 + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += a[row * n + k] * b[k * n + col];
  //~ load a 32/4 exact runs=4096 //~ warning uncoalesced-access: `a` is 12.5% coalesced
  c[row * n + col] = sum;
}

// warplint: block=32x32
__global__ void padding_never_used(float *out, const float *in) {
  __shared__ float tile[32 * (32 + 1)];
  tile[threadIdx.y * 32 + threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x * 32 + threadIdx.y];
  //~ shared load 32/1 exact //~ warning bank-conflict: 32-way
}

// warplint: block=256
__global__ void loop_over_arguments(float *data, int first, int last, int step) {
  for (int k = first; k < last; k += step) { //~ branch uniform thread-independent
    data[threadIdx.x] += k;
    __syncthreads(); //~ no divergent-barrier
  }
}

// warplint: block=256
__global__ void break_skips_barrier(float *data, int rounds) {
  __shared__ float latest[256];
  float x = data[threadIdx.x];
  for (int k = 0; k < rounds; ++k) {
    if (x < 0.001f) //~ branch data-dependent
      break;
    latest[threadIdx.x] = x;
    __syncthreads(); //~ error divergent-barrier
    x *= latest[threadIdx.x ^ 1];
    __syncthreads();
  }
  data[threadIdx.x] = x;
}
