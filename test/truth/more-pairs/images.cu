// Images, signals and grids.
#include "../pairs/timing.h"

#include <cuda_fp16.h>

template <bool Swapped> __device__ void blur(float *out, const float *in, int width) {
  int x = 1 + (Swapped ? blockIdx.x * 16 + threadIdx.y : blockIdx.x * 16 + threadIdx.x);
  int y = 1 + (Swapped ? blockIdx.y * 16 + threadIdx.x : blockIdx.y * 16 + threadIdx.y);
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += in[(y + dy) * width + x + dx];
  out[y * width + x] = sum * (1.f / 9);
}
__global__ void blur_before(float *out, const float *in, int width) { blur<true>(out, in, width); }
__global__ void blur_after(float *out, const float *in, int width) { blur<false>(out, in, width); }

__global__ void grey_before(float *out, const float *rgb, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = 0.3f * rgb[3 * i] + 0.6f * rgb[3 * i + 1] + 0.1f * rgb[3 * i + 2];
}
__global__ void grey_after(float *out, const float *rgb, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) out[i] = 0.3f * rgb[i] + 0.6f * rgb[count + i] + 0.1f * rgb[2 * count + i];
}

__global__ void channel_before(float *out, const float *in, int channels) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i * channels + 2] = in[i];
}
__global__ void channel_after(float *out, const float *in, int channels) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i + 2 * channels * 1024] = in[i];
}

__global__ void rotate_before(float *out, const float *in, int n) {
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  out[x * n + n - 1 - y] = in[y * n + x];
}
__global__ void rotate_after(float *out, const float *in, int n) {
  __shared__ float tile[32][33];
  for (int r = threadIdx.y; r < 32; r += 8)
    tile[r][threadIdx.x] = in[(blockIdx.y * 32 + r) * n + blockIdx.x * 32 + threadIdx.x];
  __syncthreads();
  for (int r = threadIdx.y; r < 32; r += 8)
    out[(blockIdx.x * 32 + r) * n + n - 1 - blockIdx.y * 32 - threadIdx.x] = tile[threadIdx.x][r];
}

__global__ void threshold_before(unsigned char *mask, const unsigned char *image, size_t count) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    mask[i] = image[i] > 100 ? 255 : 0;
}
__global__ void threshold_after(uint4 *mask, const uint4 *image, size_t count) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    uint4 v = image[i];
    mask[i] = make_uint4(v.x & 0x80808080, v.y & 0x80808080, v.z & 0x80808080, v.w & 0x80808080);
  }
}

__global__ void half_sum_before(half *c, const half *a, const half *b) {
  int i = blockIdx.x * 128 + threadIdx.x;
  c[i] = __hadd(a[i], b[i]);
}
struct alignas(16) Half8 { half2 part[4]; };
__global__ void half_sum_after(Half8 *c, const Half8 *a, const Half8 *b) {
  int i = blockIdx.x * 128 + threadIdx.x;
  Half8 x = a[i], y = b[i];
  for (int k = 0; k < 4; ++k) x.part[k] = __hadd2(x.part[k], y.part[k]);
  c[i] = x;
}

__device__ short warble(short sample, int rounds) {
  float x = sample;
  for (int r = 0; r < rounds; ++r) x = x * 0.99f + 1;
  return x;
}
__global__ void warble_before(short *wave, int rounds) {
  int i = blockIdx.x * 256 + threadIdx.x;
  wave[i] = warble(wave[i], rounds);
}
__global__ void warble_after(short4 *wave, int rounds) {
  int i = blockIdx.x * 256 + threadIdx.x;
  short4 v = wave[i];
  wave[i] = make_short4(warble(v.x, rounds), warble(v.y, rounds), warble(v.z, rounds), warble(v.w, rounds));
}

__constant__ float curve[1024];
template <typename Table> __device__ void shade(float *v, Table table, int terms) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float x = v[i];
  for (int k = 0; k < terms; ++k) x = x * 0.5f + table[k * 8 + threadIdx.x % 8];
  v[i] = x;
}
__global__ void shade_before(float *v, int terms) { shade(v, curve, terms); }
__global__ void shade_after(float *v, const float *__restrict__ table, int terms) { shade(v, table, terms); }

__global__ void tint_before(float4 *v) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float4 q = v[i];
  float gain = curve[threadIdx.x % 4];
  v[i] = make_float4(q.x * gain, q.y * gain, q.z * gain, q.w * gain);
}
__global__ void tint_after(float4 *v, const float *__restrict__ table) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float4 q = v[i];
  float gain = table[threadIdx.x % 4];
  v[i] = make_float4(q.x * gain, q.y * gain, q.z * gain, q.w * gain);
}

template <int Pitch> __device__ void column_filter(float *out, const float *in) {
  __shared__ float strip[32][Pitch];
  int row = threadIdx.x, part = threadIdx.y;
  size_t first = blockIdx.x * 2048ull;
  for (int r = part; r < 32; r += 4) {
    strip[r][row] = in[first + r * 64 + row];
    strip[r][row + 32] = in[first + r * 64 + row + 32];
  }
  __syncthreads();
  for (int j = part; j < 48; j += 4) {
    float sum = 0;
    for (int k = 0; k < 9; ++k) sum += strip[row][j + k] * (k + 1);
    out[first + j * 32 + row] = sum;
  }
}
__global__ void column_filter_before(float *out, const float *in) { column_filter<64>(out, in); }
__global__ void column_filter_after(float *out, const float *in) { column_filter<65>(out, in); }

__global__ void decimate_before(float *out, const float *in) {
  __shared__ float stage[512];
  int t = threadIdx.x;
  stage[t] = in[blockIdx.x * 512 + t];
  stage[t + 256] = in[blockIdx.x * 512 + t + 256];
  __syncthreads();
  out[blockIdx.x * 256 + t] = stage[2 * t];
}
__global__ void decimate_after(float *out, const float *in) {
  __shared__ float stage[512];
  int t = threadIdx.x;
  stage[t] = in[blockIdx.x * 512 + t];
  stage[t + 256] = in[blockIdx.x * 512 + t + 256];
  __syncthreads();
  out[blockIdx.x * 256 + t] = stage[2 * t + t / 16 % 2];
}

template <int Pitch> __device__ void flip_doubles(double *out, const double *in, int n) {
  __shared__ double patch[16][Pitch];
  int x = blockIdx.x * 16, y = blockIdx.y * 16;
  patch[threadIdx.y][threadIdx.x] = in[(y + threadIdx.y) * n + x + threadIdx.x];
  __syncthreads();
  out[(x + threadIdx.y) * n + y + threadIdx.x] = patch[threadIdx.x][threadIdx.y];
}
__global__ void flip_doubles_before(double *out, const double *in, int n) { flip_doubles<16>(out, in, n); }
__global__ void flip_doubles_after(double *out, const double *in, int n) { flip_doubles<17>(out, in, n); }

__device__ void relax_cell(float *u, int x, int y, int n, int rounds) {
  float v = u[y * n + x];
  for (int r = 0; r < rounds; ++r) v = v * (1.5f - 0.5f * v * v);
  u[y * n + x] = v;
}
__global__ void chequer_before(float *u, int n, int rounds) {
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  if ((threadIdx.x + threadIdx.y) % 2 == 0) relax_cell(u, x, y, n, rounds);
}
__global__ void chequer_after(float *u, int n, int rounds) {
  int y = blockIdx.y * 8 + threadIdx.y, x = 2 * (blockIdx.x * 32 + threadIdx.x) + y % 2;
  relax_cell(u, x, y, n, rounds);
}

__device__ void polish(float *u, int n, int rounds) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  relax_cell(u, x, y, n, rounds);
}
__global__ void tiles_of_6_before(float *u, int n, int rounds) { polish(u, n, rounds); }
__global__ void tiles_of_6_after(float *u, int n, int rounds) { polish(u, n, rounds); }

__device__ void copy_wide(float4 *out, const float4 *in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i];
}
__global__ void blocks_of_200_before(float4 *out, const float4 *in) { copy_wide(out, in); }
__global__ void blocks_of_200_after(float4 *out, const float4 *in) { copy_wide(out, in); }

int main() {
  float *a = random_buffer(), *b = random_buffer(), *c = random_buffer();
  TIME(blur_before, <<<dim3(256, 256), dim3(16, 16)>>>(c, a, 4128));
  TIME(blur_after, <<<dim3(256, 256), dim3(16, 16)>>>(c, a, 4128));
  TIME(grey_before, <<<131072, 256>>>(c, a, 1 << 25));
  TIME(grey_after, <<<131072, 256>>>(c, a, 1 << 25));
  TIME(channel_before, <<<65536, 256>>>(c, a, 4));
  TIME(channel_after, <<<65536, 256>>>(c, a, 4));
  TIME(rotate_before, <<<dim3(128, 512), dim3(32, 8)>>>(c, a, 4096));
  TIME(rotate_after, <<<dim3(128, 128), dim3(32, 8)>>>(c, a, 4096));
  TIME(threshold_before, <<<2112, 256>>>((unsigned char *)c, (unsigned char *)a, 1 << 28));
  TIME(threshold_after, <<<2112, 256>>>((uint4 *)c, (uint4 *)a, 1 << 24));
  TIME(half_sum_before, <<<524288, 128>>>((half *)c, (half *)a, (half *)b));
  TIME(half_sum_after, <<<65536, 128>>>((Half8 *)c, (Half8 *)a, (Half8 *)b));
  TIME(warble_before, <<<32768, 256>>>((short *)c, 800));
  TIME(warble_after, <<<8192, 256>>>((short4 *)c, 800));
  TIME(shade_before, <<<16384, 256>>>(c, 100));
  TIME(shade_after, <<<16384, 256>>>(c, b, 100));
  TIME(tint_before, <<<65536, 256>>>((float4 *)c));
  TIME(tint_after, <<<65536, 256>>>((float4 *)c, b));
  TIME(column_filter_before, <<<16384, dim3(32, 4)>>>(c, a));
  TIME(column_filter_after, <<<16384, dim3(32, 4)>>>(c, a));
  TIME(decimate_before, <<<131072, 256>>>(c, a));
  TIME(decimate_after, <<<131072, 256>>>(c, a));
  TIME(flip_doubles_before, <<<dim3(384, 384), dim3(16, 16)>>>((double *)c, (double *)a, 6144));
  TIME(flip_doubles_after, <<<dim3(384, 384), dim3(16, 16)>>>((double *)c, (double *)a, 6144));
  TIME(chequer_before, <<<dim3(64, 256), dim3(32, 8)>>>(b, 2048, 400));
  TIME(chequer_after, <<<dim3(32, 256), dim3(32, 8)>>>(b, 2048, 400));
  TIME(tiles_of_6_before, <<<dim3(256, 256), dim3(6, 6)>>>(b, 1536, 500));
  TIME(tiles_of_6_after, <<<dim3(96, 192), dim3(16, 8)>>>(b, 1536, 500));
  TIME(blocks_of_200_before, <<<81920, 200>>>((float4 *)c, (float4 *)a));
  TIME(blocks_of_200_after, <<<64000, 256>>>((float4 *)c, (float4 *)a));
}
