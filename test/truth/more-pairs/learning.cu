// Matrices, and the layers of neural networks.
#include "../pairs/timing.h"

__device__ float warp_sum(float x) {
  for (int d = 16; d; d /= 2) x += __shfl_xor_sync(~0u, x, d);
  return x;
}

__global__ void rms_norm_before(float *out, const float *in, int width) {
  size_t row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < width; ++j) sum += in[row * width + j] * in[row * width + j];
  float scale = rsqrtf(sum / width);
  for (int j = 0; j < width; ++j) out[row * width + j] = in[row * width + j] * scale;
}
__global__ void rms_norm_after(float *out, const float *in, int width) {
  size_t row = blockIdx.x * 8 + threadIdx.x / 32;
  float sum = 0;
  for (int j = threadIdx.x % 32; j < width; j += 32) sum += in[row * width + j] * in[row * width + j];
  float scale = rsqrtf(warp_sum(sum) / width);
  for (int j = threadIdx.x % 32; j < width; j += 32) out[row * width + j] = in[row * width + j] * scale;
}

__device__ void naive_product(float *c, const float *a, const float *b, int n, int row, int col) {
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
}
__global__ void product_before(float *c, const float *a, const float *b, int n) {
  naive_product(c, a, b, n, blockIdx.x * 16 + threadIdx.x, blockIdx.y * 16 + threadIdx.y);
}
__global__ void product_after(float *c, const float *a, const float *b, int n) {
  naive_product(c, a, b, n, blockIdx.y * 16 + threadIdx.y, blockIdx.x * 16 + threadIdx.x);
}

template <bool Transposed> __device__ void tiled(float *c, const float *a, const float *b, int n) {
  __shared__ float sa[16][16], sb[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
  float sum = 0;
  for (int k0 = 0; k0 < n; k0 += 16) {
    sa[ty][tx] = a[row * n + k0 + tx];
    sb[ty][tx] = b[(k0 + ty) * n + col];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += sa[ty][k] * sb[k][tx];
    __syncthreads();
  }
  c[Transposed ? col * n + row : row * n + col] = sum;
}
__global__ void epilogue_before(float *c, const float *a, const float *b, int n) { tiled<true>(c, a, b, n); }
__global__ void epilogue_after(float *c, const float *a, const float *b, int n) { tiled<false>(c, a, b, n); }

__global__ void in_place_before(float *c, const float *a, const float *b, int n) {
  int row = blockIdx.y * 8 + threadIdx.y, col = blockIdx.x * 32 + threadIdx.x;
  for (int k = 0; k < n; ++k) c[row * n + col] += a[row * n + k] * b[k * n + col];
}
__global__ void in_place_after(float *c, const float *a, const float *b, int n) {
  naive_product(c, a, b, n, blockIdx.y * 8 + threadIdx.y, blockIdx.x * 32 + threadIdx.x);
}

__global__ void few_terms_before(float4 *out, const float4 *in, int terms) {
  size_t i = blockIdx.x * 256 + threadIdx.x;
  for (int k = 0; k < terms; ++k) {
    float x = in[i + k * (1ull << 21)].x;
    for (int r = 0; r < 400; ++r) x = x * x * 0.5f + 0.2f;
    out[i].x += x;
  }
}
__global__ void few_terms_after(float4 *out, const float4 *in, int terms) {
  size_t i = blockIdx.x * 256 + threadIdx.x;
  float sum = out[i].x;
  for (int k = 0; k < terms; ++k) {
    float x = in[i + k * (1ull << 21)].x;
    for (int r = 0; r < 400; ++r) x = x * x * 0.5f + 0.2f;
    sum += x;
  }
  out[i].x = sum;
}

__global__ void gelu_before(float *v) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float x = v[i];
  v[i] = 0.5 * x * (1.0 + tanh(0.79788 * (x + 0.044715 * pow(x, 3.0))));
}
__global__ void gelu_after(float *v) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float x = v[i];
  v[i] = 0.5f * x * (1.0f + tanhf(0.79788f * (x + 0.044715f * x * x * x)));
}

__global__ void momentum_before(float *weight, float *speed, const float *slope) {
  int i = blockIdx.x * 512 + threadIdx.x;
  speed[i] = 0.9 * speed[i] + 0.1 * slope[i];
  weight[i] -= 0.001 * speed[i];
}
__global__ void momentum_after(float *weight, float *speed, const float *slope) {
  int i = blockIdx.x * 512 + threadIdx.x;
  speed[i] = 0.9f * speed[i] + 0.1f * slope[i];
  weight[i] -= 0.001f * speed[i];
}

__global__ void last_step_before(float *out, const float *in) {
  __shared__ float part[256];
  part[threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0) {
    float most = 0;
    for (int j = 0; j < blockDim.x; ++j) most = fmaxf(most, part[j] * j);
    out[blockIdx.x] = most;
  }
}
__global__ void last_step_after(float *out, const float *in) {
  __shared__ float part[8];
  float x = warp_sum(in[blockIdx.x * 256 + threadIdx.x] * threadIdx.x);
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = x;
  __syncthreads();
  if (threadIdx.x < 32) x = warp_sum(threadIdx.x < 8 ? part[threadIdx.x] : 0);
  if (threadIdx.x == 0) out[blockIdx.x] = x;
}

__global__ void bias_slope_before(float *slope, const float *in, int rows) {
  int col = threadIdx.x % 4;
  for (int row = blockIdx.x; row < rows; row += gridDim.x) atomicAdd(&slope[col], in[row * 256 + threadIdx.x]);
}
__global__ void bias_slope_after(float *slope, const float *in, int rows) {
  float sum = 0;
  for (int row = blockIdx.x; row < rows; row += gridDim.x) sum += in[row * 256 + threadIdx.x];
  for (int d = 16; d >= 4; d /= 2) sum += __shfl_xor_sync(~0u, sum, d);
  __shared__ float part[8][4];
  if (threadIdx.x % 32 < 4) part[threadIdx.x / 32][threadIdx.x % 32] = sum;
  __syncthreads();
  if (threadIdx.x >= 4) return;
  for (int w = 1; w < 8; ++w) sum += part[w][threadIdx.x];
  atomicAdd(&slope[threadIdx.x], sum);
}

__global__ void loss_before(float *loss, const float *guess, const float *truth) {
  int i = blockIdx.x * 512 + threadIdx.x;
  float sum = warp_sum((guess[i] - truth[i]) * (guess[i] - truth[i]));
  if (threadIdx.x % 32 == 0) atomicAdd(loss, sum);
}
__global__ void loss_after(float *loss, const float *guess, const float *truth) {
  __shared__ float part[16];
  int i = blockIdx.x * 512 + threadIdx.x;
  float sum = warp_sum((guess[i] - truth[i]) * (guess[i] - truth[i]));
  if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x < 32) sum = warp_sum(threadIdx.x < 16 ? part[threadIdx.x] : 0);
  if (threadIdx.x == 0) atomicAdd(loss, sum);
}

__device__ void scale_all(float *v, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) v[i] *= 1.0001f;
}
__global__ void one_block_before(float *v, int count) { scale_all(v, count); }
__global__ void one_block_after(float *v, int count) { scale_all(v, count); }

__global__ void per_head_before(float *out, const float *in, int length) {
  float sum = 0;
  for (int j = threadIdx.x; j < length; j += 256) sum += __expf(in[blockIdx.x * length + j]);
  out[blockIdx.x * 256 + threadIdx.x] = sum;
}
__global__ void per_head_after(float *out, const float *in, int length) {
  float sum = 0;
  for (int j = threadIdx.x; j < length; j += 256) sum += __expf(in[blockIdx.x * length + j]);
  out[blockIdx.x * 256 + threadIdx.x] = sum;
}

template <int Pitch> __device__ void scores(float *out, const float *keys, const float *query) {
  __shared__ float k[128][Pitch], q[64];
  for (int i = threadIdx.x; i < 128 * 64; i += 128) k[i / 64][i % 64] = keys[blockIdx.x * 8192ull + i];
  if (threadIdx.x < 64) q[threadIdx.x] = query[threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (int d = 0; d < 64; ++d) sum += k[threadIdx.x][d] * q[d];
  out[blockIdx.x * 128 + threadIdx.x] = sum;
}
__global__ void scores_before(float *out, const float *keys, const float *query) { scores<64>(out, keys, query); }
__global__ void scores_after(float *out, const float *keys, const float *query) { scores<65>(out, keys, query); }

template <int Words> __device__ void staged_copy(float *out, const float *in, int rounds) {
  __shared__ float stage[Words];
  for (int r = 0; r < rounds; ++r) {
    size_t i = (blockIdx.x * size_t(rounds) + r) * 64 + threadIdx.x;
    stage[threadIdx.x + r % 2 * (Words - 64)] = in[i];
    __syncthreads();
    out[i] = stage[63 - threadIdx.x + r % 2 * (Words - 64)];
  }
}
__global__ void big_stage_before(float *out, const float *in, int rounds) { staged_copy<8192>(out, in, rounds); }
__global__ void big_stage_after(float *out, const float *in, int rounds) { staged_copy<128>(out, in, rounds); }

int main() {
  float *a = random_buffer(), *b = random_buffer(), *c = random_buffer();
  TIME(rms_norm_before, <<<1024, 128>>>(c, a, 256));
  TIME(rms_norm_after, <<<16384, 256>>>(c, a, 256));
  TIME(product_before, <<<dim3(64, 64), dim3(16, 16)>>>(c, a, b, 1024));
  TIME(product_after, <<<dim3(64, 64), dim3(16, 16)>>>(c, a, b, 1024));
  TIME(epilogue_before, <<<dim3(128, 128), dim3(16, 16)>>>(c, a, b, 2048));
  TIME(epilogue_after, <<<dim3(128, 128), dim3(16, 16)>>>(c, a, b, 2048));
  TIME(in_place_before, <<<dim3(32, 128), dim3(32, 8)>>>(c, a, b, 1024));
  TIME(in_place_after, <<<dim3(32, 128), dim3(32, 8)>>>(c, a, b, 1024));
  TIME(few_terms_before, <<<8192, 256>>>((float4 *)c, (float4 *)a, 6));
  TIME(few_terms_after, <<<8192, 256>>>((float4 *)c, (float4 *)a, 6));
  TIME(gelu_before, <<<131072, 256>>>(b));
  TIME(gelu_after, <<<131072, 256>>>(b));
  TIME(momentum_before, <<<65536, 512>>>(c, b, a));
  TIME(momentum_after, <<<65536, 512>>>(c, b, a));
  TIME(last_step_before, <<<131072, 256>>>(c, a));
  TIME(last_step_after, <<<131072, 256>>>(c, a));
  TIME(bias_slope_before, <<<512, 256>>>(c, a, 65536));
  TIME(bias_slope_after, <<<512, 256>>>(c, a, 65536));
  TIME(loss_before, <<<32768, 512>>>(c, a, b));
  TIME(loss_after, <<<32768, 512>>>(c, a, b));
  TIME(one_block_before, <<<1, 512>>>(c, 1 << 24));
  TIME(one_block_after, <<<32768, 512>>>(c, 1 << 24));
  TIME(per_head_before, <<<32, 256>>>(c, a, 1 << 20));
  TIME(per_head_after, <<<4096, 256>>>(c, a, 1 << 13));
  TIME(scores_before, <<<8192, 128>>>(c, a, b));
  TIME(scores_after, <<<8192, 128>>>(c, a, b));
  TIME(big_stage_before, <<<16384, 64>>>(c, a, 32));
  TIME(big_stage_after, <<<16384, 64>>>(c, a, 32));
}
