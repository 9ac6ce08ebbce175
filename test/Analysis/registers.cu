// nvcc unrolls a loop only if it can count the trips, and each copy takes registers. The counts
// are those of nvcc 13.0 for sm_80, and must lie in the estimate's range.
// RUN: %expect --figures %s --block 32

#include <cooperative_groups.h>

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

// Both loops go, and the loads are issued together.
__global__ void float_counters(float *out, const float *in) { //~ kernel registers=30
  float sum = 0;
  in += threadIdx.x;
  for (float y = -2; y <= 2; ++y)
    for (float x = -2; x <= 2; ++x, in += 32)
      sum += x * y * *in;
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

__global__ void sine_and_cosine(float *out) { //~ kernel frame=0
  sincosf(out[threadIdx.x], &out[threadIdx.x], &out[threadIdx.x + 32]);
}

__global__ void folded(double *out) { //~ kernel registers=8 frame=0
  out[threadIdx.x] = pow(0.5, 23.0) * sinf(0.3f) * cosf(0.4f);
}

// The loop changes what it loads, so nothing is loaded before it.
__global__ void changed_weights(float *__restrict__ weights, const int *at, int n) { //~ kernel registers=32
  float x = 0;
#pragma unroll 1
  for (int step = 0; step < n; ++step) {
#pragma unroll
    for (int i = 0; i < 60; ++i)
      x = x * x + weights[threadIdx.x * 60 + i];
    weights[at[step]] = x;
  }
}

// Constants and arguments are copied into registers to be stored.
__global__ void stored_arguments(double *a, double *b, double *c, double x, double y, double z) { //~ kernel registers=16
  *a = x;
  *b = y;
  *c = z;
}

struct Row {
  uint4 a, b;
};
__global__ void shuffled_struct(Row *rows) { //~ kernel registers=14
  auto warp = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
  Row own = rows[threadIdx.x];
  rows[threadIdx.x] = warp.shfl_xor(own, 1);
}
