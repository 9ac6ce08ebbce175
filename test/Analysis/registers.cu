// nvcc unrolls a loop only if it can count the trips, and each copy takes registers. The counts
// are those of nvcc 13.0 for sm_80, and must lie in the estimate's range.
// RUN: %expect --figures %s --block 32

__global__ void signed_step(float *out, const float *in, int n, int step) { //~ kernel registers=24
  for (int i = threadIdx.x; i < n; i += step)
    out[i] = 2 * in[i];
}

// Adding an unsigned number may wrap.
__global__ void unsigned_step(float *out, const float *in, int n) { //~ kernel registers=10
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    out[i] = 2 * in[i];
}

__global__ void kept_rolled(float *out, const float *in, int n, int step) { //~ kernel registers=12
#pragma unroll 1
  for (int i = threadIdx.x; i < n; i += step)
    out[i] = 2 * in[i];
}

// ptxas unrolls this one further, and issues the loads together.
__global__ void short_sum(float *out, const float *in, int n) { //~ kernel registers=31
  float sum = 0;
  for (int i = threadIdx.x; i < n; i += 32)
    sum += in[i];
  out[threadIdx.x] = sum;
}

// No load may overtake a store, unless the pointers are restricted.
__global__ void may_overlap(float *out, const float *in) { //~ kernel registers=16
#pragma unroll
  for (int i = 0; i < 16; ++i)
    out[i * 32 + threadIdx.x] = 2 * in[i * 32 + threadIdx.x];
}

__global__ void restricted(float *__restrict__ out, const float *__restrict__ in) { //~ kernel registers=28
#pragma unroll
  for (int i = 0; i < 16; ++i)
    out[i * 32 + threadIdx.x] = 2 * in[i * 32 + threadIdx.x];
}

__global__ void float_counter(float *out, const float *in) { //~ kernel registers=20
  float sum = 0;
  for (float x = -3; x <= 3; ++x)
    sum += x * in[(int)x * 32 + threadIdx.x];
  out[threadIdx.x] = sum;
}

// The bound is loaded once, before the loop, so the trips can be counted.
__global__ void loaded_bound(float *out, const float *in, const int *ends) { //~ kernel registers=31
  float sum = 0;
  for (int i = ends[threadIdx.x]; i < ends[threadIdx.x + 1]; ++i)
    sum += in[i];
  out[threadIdx.x] = sum;
}

__global__ void volatile_step(volatile float *out, const float *in, int n, int step) { //~ kernel registers=10
  for (int i = threadIdx.x; i < n; i += step)
    out[i] = 2 * in[i];
}

// nvcc loads all the weights before the loop, and keeps them.
__global__ void kept_weights(float *out, const float *__restrict__ weights, int n) { //~ kernel registers=68
  float x = out[threadIdx.x];
#pragma unroll 1
  for (int step = 0; step < n; ++step) {
#pragma unroll
    for (int i = 0; i < 60; ++i)
      x = x * x + weights[threadIdx.x * 60 + i];
    out[step] = x;
  }
}

// Here the store may change them.
__global__ void reloaded_weights(float *out, const float *weights, int n) { //~ kernel registers=30
  float x = out[threadIdx.x];
#pragma unroll 1
  for (int step = 0; step < n; ++step) {
#pragma unroll
    for (int i = 0; i < 60; ++i)
      x = x * x + weights[threadIdx.x * 60 + i];
    out[step] = x;
  }
}

// The sines share an array, which stays in registers if there is only one.
__global__ void one_sine(float *out) { //~ kernel frame=0
  out[threadIdx.x] = sinf(out[threadIdx.x]);
}

__global__ void two_sines(float *out) { //~ kernel frame=32
  out[threadIdx.x] = cosf(sinf(out[threadIdx.x]));
}
