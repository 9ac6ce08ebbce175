// Where no edit can be made, the help says what the search found, or what it tried.
// RUN: %expect --rule bank-conflict %s

#include <mma.h>

// warplint: block=32x32 shared=4096
__global__ void dynamic_tile(float *out) {
  extern __shared__ float tile[];
  tile[threadIdx.y * 32 + threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x * 32 + threadIdx.y];
  //~ warning: 32-way //~ help advice: pad each 128-byte row of `tile` by 4 bytes
}

// warplint: block=32
__global__ void leading_dimension(float *out, const uint4 *in) {
  using namespace nvcuda::wmma;
  __shared__ __align__(32) half strip[16][64];
  for (int i = threadIdx.x; i < 128; i += 32)
    *(uint4 *)&strip[i / 8][i % 8 * 8] = in[i];
  __syncthreads();
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(a, __float2half(1));
  fill_fragment(sum, 0.f);
  load_matrix_sync(b, &strip[0][0], 64); //~ warning: 8-way //~ help advice: pad each row by 8 //~ no help: XOR
  mma_sync(sum, a, b, sum);
  store_matrix_sync(out, sum, 16, mem_row_major);
}

// warplint: block=32 shared=4096
__global__ void matrix_rows(uint4 *out, const uint4 *in) {
  extern __shared__ __align__(128) uint4 chunks[];
  for (int i = threadIdx.x; i < 256; i += 32)
    chunks[i] = in[i];
  __syncthreads();
  uint4 r;
  unsigned address = __cvta_generic_to_shared(chunks + threadIdx.x % 16 * 8 + threadIdx.x / 16);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               //~ warning: 8-way //~ help advice: XOR the number of each 16-byte chunk with `row % 8`
               : "=r"(r.x), "=r"(r.y), "=r"(r.z), "=r"(r.w)
               : "r"(address));
  out[threadIdx.x] = r;
}

// One word of each element takes the four passes that the whole element would.
// warplint: block=128
__global__ void part_of_a_vector(unsigned *out, const uint4 *in) {
  __shared__ uint4 edge[128];
  edge[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  uint4 left = edge[(threadIdx.x + 127) % 128];
  out[threadIdx.x] = left.w;
}
