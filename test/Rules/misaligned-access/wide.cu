// RUN: %expect --rule misaligned-access %s --block 256

#include <cuda_pipeline.h>

template <int Row> __device__ void fill(float *out, const float *in) {
  __shared__ __align__(16) float s[32][Row];
  *(float4 *)&s[threadIdx.x / 8][threadIdx.x % 8 * 4] = ((const float4 *)in)[threadIdx.x];
  //~ error kernels=1: not a multiple of 16
  //~ label: thread 8 writes 16 bytes at `s[1][0]`, 4 bytes past a boundary
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x % 32][threadIdx.x / 32];
}
__global__ void rows_of_33(float *out, const float *in) { fill<33>(out, in); }
__global__ void rows_of_36(float *out, const float *in) { fill<36>(out, in); }

__global__ void offset(float4 *out, const float *in) {
  out[threadIdx.x] = *(const float4 *)(in + 1 + threadIdx.x * 4); //~ error
  out[threadIdx.x + 256] = *(const float4 *)(in + 4 + threadIdx.x * 4);
}

__global__ void offset_unknown(float4 *out, const float *in, int start) {
  out[threadIdx.x] = *(const float4 *)(in + start + threadIdx.x * 4);
}

__global__ void checks_first(float4 *out, const float *in) {
  const float *from = in + threadIdx.x;
  if ((size_t)from % 16 == 0)
    out[threadIdx.x] = *(const float4 *)from;
}

__global__ void copy(float *out, const float *in) {
  __shared__ __align__(16) float s[256][6];
  __pipeline_memcpy_async(s[threadIdx.x], in + threadIdx.x * 4, 16); //~ error
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = s[threadIdx.x][1];
}

__global__ void matrix(unsigned *out) {
  __shared__ __align__(16) unsigned short s[32][12];
  for (int i = threadIdx.x; i < 32 * 12; i += 256)
    s[i / 12][i % 12] = i;
  __syncthreads();
  unsigned row = __cvta_generic_to_shared(s[threadIdx.x % 8]), part;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(part) : "r"(row));
  //~ error
  out[threadIdx.x] = part;
}
