// What limits a kernel, and the bytes and operations of one of its blocks.
// RUN: %expect --figures %s --arch h100

#include <mma.h>

__global__ void copy(float4 *out, const float4 *in) { //~ time dram timed dram=8190 flops=0
  int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[i];
}

// Neighbouring lanes, warps and blocks fetch each row once between them.
__global__ void stencil(float *out, const float *in) { //~ time timed dram=2060
  int i = (blockIdx.y * 8 + threadIdx.y + 1) * 4096 + blockIdx.x * 32 + threadIdx.x;
  out[i] = in[i - 4096] + in[i + 4096] + in[i];
}

// DRAM gives 64 bytes for each of these floats.
__global__ void sparse(float *out, const float *in) { //~ time dram dram=17400
  size_t i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[i * 32];
}

template <typename Real> __device__ void iterate(Real *v, int steps) {
  Real x = v[blockIdx.x * 256 + threadIdx.x];
  for (int s = 0; s < steps; ++s)
    x = x * x + 1;
  v[blockIdx.x * 256 + threadIdx.x] = x;
}
__global__ void floats(float *v, int steps) { iterate(v, steps); } //~ time issue flops=512000
__global__ void doubles(double *v, int steps) { iterate(v, steps); } //~ time fp64
__global__ void open_loop(float *v, int steps) { iterate(v, steps); }
//~ time issue untimed: loops of unknown length

__global__ void sines(float *v) { //~ time special
  float x = v[blockIdx.x * 256 + threadIdx.x];
  for (int s = 0; s < 500; ++s)
    x = __sinf(x);
  v[blockIdx.x * 256 + threadIdx.x] = x;
}

__global__ void products(float *out, const half *in) { //~ time tensor flops=65500000
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in, 16);
  fill_fragment(c, 0.f);
  for (int k = 0; k < 1000; ++k)
    mma_sync(c, a, b, c);
  store_matrix_sync(out + blockIdx.x * 2048 + threadIdx.x / 32 * 256, c, 16, mem_row_major);
}

__global__ void total(float *sum) { atomicAdd(sum, 1.f); } //~ time atomic
__global__ void tiny_blocks(float *v) { v[blockIdx.x * 32 + threadIdx.x] = 0; } //~ time launch

__global__ void alone(float *v, int n) { //~ time latency timed
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    v[i] += 1;
}

// warplint: block=256
__global__ void no_grid(float4 *v) { //~ time dram untimed: the grid fills the card
  v[blockIdx.x * 256 + threadIdx.x].x += v[blockIdx.x * 256 + threadIdx.x].w;
}

void run(float *a, float *b, int steps) {
  copy<<<65536, 256>>>((float4 *)a, (float4 *)b);
  stencil<<<dim3(128, 512), dim3(32, 8)>>>(a, b);
  sparse<<<65536, 256>>>(a, b);
  floats<<<8192, 256>>>(a, 1000);
  doubles<<<8192, 256>>>((double *)a, 1000);
  open_loop<<<8192, 256>>>(a, steps);
  sines<<<8192, 256>>>(a);
  products<<<8192, 256>>>(a, (half *)b);
  total<<<8192, 256>>>(a);
  tiny_blocks<<<1 << 20, 32>>>(a);
  alone<<<1, 256>>>(a, 1 << 20);
}
