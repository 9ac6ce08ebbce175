// RUN: %expect --rule out-of-bounds %s --block 256

__constant__ float weights[16];

__global__ void shared_too_small(float *out) {
  __shared__ float s[128];
  s[threadIdx.x] = out[threadIdx.x];
  //~ error: writing past the end of `s`
  //~ label: thread 128 writes `s[128]`
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x / 2];
}

__global__ void halo(float *out, const float *in) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  out[t] = s[t - 1]; //~ error: before the start
  out[t + 256] = t > 0 ? s[t - 1] : 0;
}

__global__ void past_a_row(float *out, const float *in) {
  __shared__ float tile[17][16];
  int x = threadIdx.x % 16, y = threadIdx.x / 16;
  tile[y][x] = tile[16][x] = in[x];
  __syncthreads();
  out[threadIdx.x] = tile[y][x + 1]; //~ warning: a row of `tile`
  out[threadIdx.x + 256] = tile[y + 1][x];
}

__global__ void constants(float *out) {
  out[threadIdx.x] = weights[threadIdx.x % 17]; //~ error
  out[threadIdx.x + 256] = weights[threadIdx.x % 16];
}

__global__ void unrolled_once_too_often(float *out, const float *in) {
  float own[4];
#pragma unroll
  for (int i = 0; i <= 4; ++i)
    own[i] = in[i]; //~ error: `own`
  out[threadIdx.x] = own[0] + own[3];
}

__global__ void last_of_many_iterations(float *out) {
  __shared__ float s[4096];
  for (int i = threadIdx.x; i <= 4096; i += 256)
    s[i] = i; //~ error
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x * 16];
}

__global__ void loaded_index(float *out, const int *in) {
  out[threadIdx.x] = weights[in[threadIdx.x]];
}

__global__ void past_a_member(float *out) {
  __shared__ struct { float first[64], second[64], third[64]; } s;
  if (threadIdx.x <= 64)
    s.first[threadIdx.x] = 1; //~ warning
  if (threadIdx.x < 64)
    s.third[threadIdx.x] = 2;
  __syncthreads();
  out[threadIdx.x] = s.first[threadIdx.x % 64] + s.third[threadIdx.x % 64];
}

__global__ void global_index_in_shared(float *data) {
  __shared__ float s[256];
  int i = blockIdx.x * 256 + threadIdx.x;
  s[i] = data[i]; //~ warning //~ detail: the grid has this block
  __syncthreads();
  data[i] = s[255 - threadIdx.x];
}
