// Races in shared memory, each beside the kernel that is right.
// RUN: %expect --rule data-race %s --block 256

__global__ void no_barrier(float *out, const float *in) {
  __shared__ float s[256];
  s[threadIdx.x] = in[threadIdx.x]; //~ marked: writes it, with no barrier between
  out[blockIdx.x * 256 + threadIdx.x] = s[255 - threadIdx.x];
  //~ error: threads race on `s`
  //~ help unsafe: put `__syncthreads()` before line 7 (checked
}

__global__ void own_element(float *out, const float *in) {
  __shared__ float s[256];
  s[255 - threadIdx.x] = in[threadIdx.x];
  out[blockIdx.x * 256 + threadIdx.x] = s[255 - threadIdx.x] * in[0];
}

__global__ void back_edge(float *out, const float *in) {
  __shared__ float s[256];
  float sum = 0;
  for (int i = 0; i < 64; ++i) {
    s[threadIdx.x] = in[i * 256 + threadIdx.x]; //~ error
    __syncthreads();
    sum += s[255 - threadIdx.x]; //~ marked: in an earlier iteration
  }
  out[blockIdx.x * 256 + threadIdx.x] = sum;
}

__global__ void two_buffers(float *out, const float *in) {
  __shared__ float s[2][256];
  float sum = 0;
  for (int i = 0; i < 64; ++i) {
    s[i % 2][threadIdx.x] = in[i * 256 + threadIdx.x];
    __syncthreads();
    sum += s[i % 2][255 - threadIdx.x];
  }
  out[blockIdx.x * 256 + threadIdx.x] = sum;
}

__global__ void ring_too_short(float *out, const float *in) {
  __shared__ float s[2][256];
  float sum = 0;
  s[0][threadIdx.x] = in[threadIdx.x];
  for (int i = 0; i < 64; ++i) {
    s[(i + 1) % 2][threadIdx.x] = in[i * 256 + threadIdx.x]; //~ error
    __syncthreads();
    sum += s[i % 2][255 - threadIdx.x];
  }
  out[blockIdx.x * 256 + threadIdx.x] = sum;
}

__global__ void lanes_in_lock_step(float *out, const float *in) {
  __shared__ float s[256];
  s[threadIdx.x] = in[threadIdx.x];
  out[blockIdx.x * 256 + threadIdx.x] = s[threadIdx.x ^ 1];
  //~ warning: the lanes of a warp race
  //~ help: `__syncwarp()`
}

__global__ void lanes_in_step(float *out, const float *in) {
  __shared__ float s[256];
  s[threadIdx.x] = in[threadIdx.x];
  __syncwarp();
  out[blockIdx.x * 256 + threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void syncwarp_between_warps(float *out, const float *in) {
  __shared__ float s[256];
  s[threadIdx.x] = in[threadIdx.x];
  __syncwarp();
  out[blockIdx.x * 256 + threadIdx.x] = s[threadIdx.x ^ 32]; //~ error
}

__global__ void one_value(int *out, const int *in) {
  __shared__ int found;
  if (threadIdx.x == 0)
    found = 0;
  __syncthreads();
  if (in[threadIdx.x] > 0)
    found = 1;
  __syncthreads();
  out[blockIdx.x * 256 + threadIdx.x] = found;
}

__global__ void own_values(int *out) {
  __shared__ int last;
  last = threadIdx.x; //~ error
  __syncthreads();
  out[blockIdx.x * 256 + threadIdx.x] = last;
}

__global__ void atomic_then_plain(int *out, const int *in) {
  __shared__ int sum;
  if (threadIdx.x == 0)
    sum = 0;
  __syncthreads();
  atomicAdd(&sum, in[threadIdx.x]);
  if (threadIdx.x == 0)
    out[blockIdx.x] = sum; //~ error
}

__global__ void atomics_alone(int *out, const int *in) {
  __shared__ int sum;
  if (threadIdx.x == 0)
    sum = 0;
  __syncthreads();
  atomicAdd(&sum, in[threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0)
    out[blockIdx.x] = sum;
}

__global__ void one_barrier_one_finding(float *out, const float *in) {
  __shared__ float s[2][256];
  s[0][threadIdx.x] = in[threadIdx.x];
  s[1][threadIdx.x] = in[threadIdx.x + 256];
  float sum = s[0][255 - threadIdx.x]; //~ error
  sum += s[1][255 - threadIdx.x];
  out[blockIdx.x * 256 + threadIdx.x] = sum;
}
