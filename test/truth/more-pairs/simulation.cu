// Particles, transforms and Monte Carlo.
#include "../pairs/timing.h"

struct Body { float x, y, z, vx, vy, vz, mass, charge; };
__global__ void drift_before(Body *bodies, float dt) {
  Body &own = bodies[blockIdx.x * 256 + threadIdx.x];
  own.x += own.vx * dt;
}
__global__ void drift_after(float *x, const float *vx, float dt) {
  int i = blockIdx.x * 256 + threadIdx.x;
  x[i] += vx[i] * dt;
}

__global__ void chunks_before(double *y, const double *x, int chunk) {
  size_t first = size_t(blockIdx.x * 256 + threadIdx.x) * chunk;
  for (int k = 0; k < chunk; ++k) y[first + k] = 2 * x[first + k];
}
__global__ void chunks_after(double *y, const double *x, int chunk) {
  size_t first = size_t(blockIdx.x) * 256 * chunk + threadIdx.x;
  for (int k = 0; k < chunk; ++k) y[first + k * 256] = 2 * x[first + k * 256];
}

__global__ void forces_before(float *force, const float *x, int count) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float own = x[i], sum = 0;
  for (int j = 0; j < count; ++j) {
    float d = x[j] - own;
    sum += d * rsqrt(d * d + 1e-3);
  }
  force[i] = sum;
}
__global__ void forces_after(float *force, const float *x, int count) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float own = x[i], sum = 0;
  for (int j = 0; j < count; ++j) {
    float d = x[j] - own;
    sum += d * rsqrtf(d * d + 1e-3f);
  }
  force[i] = sum;
}

__device__ float payoff(int kind, float x, int steps) {
  switch (kind) {
  case 0: for (int s = 0; s < steps; ++s) x = x * 0.9f + 0.05f; break;
  case 1: for (int s = 0; s < steps; ++s) x = x * x + 0.1f; break;
  case 2: for (int s = 0; s < steps; ++s) x = 0.7f - x * x; break;
  default: for (int s = 0; s < steps; ++s) x = x * (1 - x); break;
  }
  return x;
}
__global__ void four_kinds_before(float *v, int steps) {
  int i = blockIdx.x * 128 + threadIdx.x;
  v[i] = payoff(threadIdx.x & 3, v[i], steps);
}
__global__ void four_kinds_after(float *v, int steps) {
  int i = blockIdx.x * 128 + threadIdx.x;
  v[i] = payoff(threadIdx.x >> 5, v[i], steps);
}

__device__ void spin(float2 *v, bool left) {
  int i = blockIdx.x * 512 + threadIdx.x;
  float2 q = v[i];
  if (left)
    q = make_float2(q.x * q.y - q.y * 0.3f + 1, (q.x + 2) * (q.y + 3) * q.x);
  else
    q = make_float2(__expf(q.x) * 0.1f, __sinf(q.y) * q.x + 0.5f);
  v[i] = q;
}
__global__ void spin_before(float2 *v) { spin(v, threadIdx.x % 3 == 0); }
__global__ void spin_after(float2 *v) { spin(v, threadIdx.x < 160); }

__global__ void halving_before(float *out, const float *in) {
  extern __shared__ float sums[];
  unsigned t = threadIdx.x;
  sums[t] = in[blockIdx.x * blockDim.x + t];
  for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
    __syncthreads();
    if (t % (2 * gap) == 0) sums[t] += sums[t + gap];
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}
__global__ void halving_after(float *out, const float *in) {
  extern __shared__ float sums[];
  unsigned t = threadIdx.x;
  sums[t] = in[blockIdx.x * blockDim.x + t];
  for (unsigned gap = blockDim.x / 2; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) sums[t] += sums[t + gap];
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}

template <bool ByThread> __device__ void private_bins(float *out, const float *in, int rounds) {
  __shared__ float bins[128 * 16];
  auto bin = [&](int k) -> float & { return bins[ByThread ? threadIdx.x * 16 + k : k * 128 + threadIdx.x]; };
  int i = blockIdx.x * 128 + threadIdx.x;
  float x = in[i];
  for (int k = 0; k < 16; ++k) bin(k) = 0;
#pragma unroll 1
  for (int r = 0; r < rounds; ++r) bin(r * 5 % 16) += x * r;
  out[i] = bin(rounds % 16);
}
__global__ void private_bins_before(float *out, const float *in, int rounds) { private_bins<true>(out, in, rounds); }
__global__ void private_bins_after(float *out, const float *in, int rounds) { private_bins<false>(out, in, rounds); }

template <bool Reversed> __device__ void butterflies(float2 *data) {
  __shared__ float2 stage[512];
  unsigned t = threadIdx.x;
  stage[Reversed ? __brev(t) >> 23 : t] = data[blockIdx.x * 512 + t];
  __syncthreads();
  float2 v = stage[t ^ 1];
  for (int r = 0; r < 60; ++r) v = make_float2(__sinf(v.x) + v.y * 0.1f, __cosf(v.y) + v.x * 0.1f);
  data[blockIdx.x * 512 + t] = v;
}
__global__ void bit_reverse_before(float2 *data) { butterflies<true>(data); }
__global__ void bit_reverse_after(float2 *data) { butterflies<false>(data); }

__global__ void history_before(float *v, int steps) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float past[8];
  for (int k = 0; k < 8; ++k) past[k] = v[i] + k;
#pragma unroll 1
  for (int s = 0; s < steps; ++s) past[s % 8] = past[(s + 3) % 8] * 0.5f + past[(s + 7) % 8] * 0.4f;
  v[i] = past[0];
}
__global__ void history_after(float *v, int steps) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float past[8];
  for (int k = 0; k < 8; ++k) past[k] = v[i] + k;
  for (int s = 0; s < steps; s += 8)
    for (int k = 0; k < 8; ++k) past[k] = past[(k + 3) % 8] * 0.5f + past[(k + 7) % 8] * 0.4f;
  v[i] = past[0];
}

__device__ void oscillators(float *v, int steps) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float state[48];
#pragma unroll
  for (int k = 0; k < 48; ++k) state[k] = v[i] * k;
  for (int s = 0; s < steps; ++s)
#pragma unroll
    for (int k = 0; k < 48; ++k) state[k] = state[k] * 0.5f + state[(k + 17) % 48];
  float sum = 0;
#pragma unroll
  for (int k = 0; k < 48; ++k) sum += state[k];
  v[i] = sum;
}
__global__ void __launch_bounds__(256, 8) oscillators_before(float *v, int steps) { oscillators(v, steps); }
__global__ void __launch_bounds__(256) oscillators_after(float *v, int steps) { oscillators(v, steps); }

__device__ float walk(float x, int steps) {
  for (int s = 0; s < steps; ++s) x = 3.8f * x * (1 - x);
  return x;
}
__global__ void estimate_before(float *total, const float *seed, int steps) {
  atomicAdd(total + blockIdx.x * 128, walk(seed[blockIdx.x * 256 + threadIdx.x], steps));
}
__global__ void estimate_after(float *total, const float *seed, int steps) {
  float x = walk(seed[blockIdx.x * 256 + threadIdx.x], steps);
  for (int d = 16; d; d /= 2) x += __shfl_down_sync(~0u, x, d);
  if (threadIdx.x % 32 == 0) atomicAdd(total + blockIdx.x * 128, x);
}

__global__ void thin_wave_before(float *v, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = walk(v[i], steps);
}
__global__ void thin_wave_after(float *v, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = walk(v[i], steps);
}

int main() {
  float *a = random_buffer(), *b = random_buffer(), *c = random_buffer();
  TIME(drift_before, <<<65536, 256>>>((Body *)c, 0.01f));
  TIME(drift_after, <<<65536, 256>>>(c, a, 0.01f));
  TIME(chunks_before, <<<4096, 256>>>((double *)c, (double *)a, 32));
  TIME(chunks_after, <<<4096, 256>>>((double *)c, (double *)a, 32));
  TIME(forces_before, <<<1056, 256>>>(c, a, 2048));
  TIME(forces_after, <<<1056, 256>>>(c, a, 2048));
  TIME(four_kinds_before, <<<16384, 128>>>(b, 1000));
  TIME(four_kinds_after, <<<16384, 128>>>(b, 1000));
  TIME(spin_before, <<<65536, 512>>>((float2 *)c));
  TIME(spin_after, <<<65536, 512>>>((float2 *)c));
  TIME(halving_before, <<<131072, 256, 1024>>>(c, a));
  TIME(halving_after, <<<131072, 256, 1024>>>(c, a));
  TIME(private_bins_before, <<<16384, 128>>>(c, a, 200));
  TIME(private_bins_after, <<<16384, 128>>>(c, a, 200));
  TIME(bit_reverse_before, <<<16384, 512>>>((float2 *)b));
  TIME(bit_reverse_after, <<<16384, 512>>>((float2 *)b));
  TIME(history_before, <<<8192, 256>>>(c, 512));
  TIME(history_after, <<<8192, 256>>>(c, 512));
  TIME(oscillators_before, <<<4224, 256>>>(c, 100));
  TIME(oscillators_after, <<<4224, 256>>>(c, 100));
  TIME(estimate_before, <<<4224, 256>>>(c, a, 8000));
  TIME(estimate_after, <<<4224, 256>>>(c, a, 8000));
  TIME(thin_wave_before, <<<136, 1024>>>(a, 20000));
  TIME(thin_wave_after, <<<1088, 128>>>(a, 20000));
}
