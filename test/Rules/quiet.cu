// Good code triggers no warning from any rule.
// RUN: %expect %s

// warplint: block=32x8
__global__ void bounds_guards(float *out, const float *in, int width, int height) { //~ kernel ok
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
  if (x >= width || y >= height)
    return;
  out[y * width + x] = expf(in[y * width + x]);
}

// warplint: block=256
__global__ void first_thread(float *out, const float *in) { //~ kernel ok
  if (threadIdx.x == 0)
    out[blockIdx.x] += in[blockIdx.x * 256] + in[blockIdx.x * 256 + 255];
}

// warplint: block=256
__global__ void reduction_tail(float *out, const float *in) { //~ kernel ok
  __shared__ float sums[256];
  int tid = threadIdx.x;
  sums[tid] = in[blockIdx.x * 256 + tid];
  __syncthreads();
  for (int s = 128; s > 0; s >>= 1) {
    if (tid < s)
      sums[tid] += sums[tid + s];
    __syncthreads();
  }
  if (tid == 0)
    out[blockIdx.x] = sums[0];
}

// warplint: block=256
__global__ void shuffle_tail(float *out, const float *in) { //~ kernel ok
  __shared__ float sums[8];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float x = in[blockIdx.x * 256 + threadIdx.x];
  for (int d = 16; d > 0; d /= 2)
    x += __shfl_xor_sync(~0u, x, d);
  if (lane == 0)
    sums[warp] = x;
  __syncthreads();
  if (warp == 0) {
    x = lane < 8 ? sums[lane] : 0;
    for (int d = 4; d > 0; d /= 2)
      x += __shfl_xor_sync(~0u, x, d);
    if (lane == 0)
      atomicAdd(out, x);
  }
}

// warplint: block=32x8,16x16
__global__ void halo_edges(float *out, const float *in, int width) { //~ kernel ok
  __shared__ float tile[18][48];
  int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
  int i = (blockIdx.y * blockDim.y + ty) * width + blockIdx.x * blockDim.x + tx;
  tile[ty][tx] = in[i];
  if (threadIdx.x == 0)
    tile[ty][0] = in[i - 1];
  if (threadIdx.x == blockDim.x - 1)
    tile[ty][tx + 1] = in[i + 1];
  if (threadIdx.y == 0)
    tile[0][tx] = in[i - width];
  if (threadIdx.y == blockDim.y - 1)
    tile[ty + 1][tx] = in[i + width];
  __syncthreads();
  out[i] = tile[ty][tx - 1] + tile[ty][tx + 1] + tile[ty - 1][tx] + tile[ty + 1][tx];
}

// warplint: block=256
__global__ void wide_halo(float *out, const float *in) { //~ kernel ok
  __shared__ float row[256 + 8];
  int t = threadIdx.x, i = blockIdx.x * 256 + t;
  row[t + 4] = in[i];
  if (t < 4) {
    row[t] = in[i - 4];
    row[t + 260] = in[i + 256];
  }
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 9; ++k)
    sum += row[t + k];
  out[i] = sum;
}

// warplint: block=256
__global__ void broadcasts(float *out, const float *scale, int n) { //~ kernel ok
  int i = blockIdx.x * 256 + threadIdx.x;
  float sum = scale[i / 8];
  for (int k = 0; k < n; ++k)
    sum += scale[k];
  out[i] = sum;
}

// warplint: block=256
__global__ void shifted(float *out, const float *a) {
  int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = a[i + 1]; //~ load 5/4 exact //~ no uncoalesced-access
}

// warplint: block=256
__global__ void all_of_a_float3(float3 *out, const float3 *in) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float3 p = in[i]; //~ load 12/4 exact //~ no uncoalesced-access
  out[i] = make_float3(p.y, p.z, p.x);
}

// warplint: block=256
__global__ void three_channels(unsigned char *grey, const unsigned char *rgb) { //~ kernel ok
  int i = blockIdx.x * 256 + threadIdx.x;
  grey[i] = (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3;
}

// warplint: block=256
__global__ void gather(float *out, const float *in, const int *from) {
  int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[from[i]]; //~ load in data-dependent //~ no uncoalesced-access
}

// warplint: block=16x16
__global__ void tiled_product(float *c, const float *a, const float *b, int n) { //~ kernel ok
  __shared__ float as[16][16], bs[16][16];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
  float sum = 0;
  for (int base = 0; base < n; base += 16) {
    as[ty][tx] = row < n && base + tx < n ? a[row * n + base + tx] : 0;
    bs[ty][tx] = col < n && base + ty < n ? b[(base + ty) * n + col] : 0;
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      sum += as[ty][k] * bs[k][tx];
    __syncthreads();
  }
  if (row < n && col < n)
    c[row * n + col] = sum;
}

// warplint: block=256
__global__ void flattened_index(float *out, const float *in, int height, int width) { //~ kernel ok
  int i = blockIdx.x * 256 + threadIdx.x;
  int x = i % width, y = i / width % height, plane = i / (width * height);
  out[(plane * height + y) * width + x] = in[plane];
}

// warplint: block=256
__global__ void tail_in_each_warp(float *out) {
  __shared__ volatile float part[256];
  part[threadIdx.x] = out[threadIdx.x];
  __syncwarp();
  for (int half = 16; half > 0; half /= 2) {
    if (threadIdx.x % 32 < half)
      part[threadIdx.x] = part[threadIdx.x] * 0.5f + part[threadIdx.x + half] * 0.5f;
    __syncwarp();
  }
  out[threadIdx.x] = part[threadIdx.x];
}

// warplint: block=256
__global__ void alternating_signs(float *out) {
  float x = out[threadIdx.x], sum = 0;
  for (int i = 0; i < 1000; ++i)
    sum += (i + threadIdx.x) % 2 ? x : -x;
  out[threadIdx.x] = sum;
}
