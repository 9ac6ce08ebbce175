// RUN: %expect --rule narrow-access %s --block 256 --arch h100

#include <cuda_fp16.h>

#define OWN [blockIdx.x * 256 + threadIdx.x]

__global__ void bytes(char *out, const char *in) {
  out OWN = ~in OWN; //~ warning: moves only 1 byte for each thread //~ help: 16 elements
}

__global__ void halves(half *v, int n) {
  for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256)
    v[i] = __hneg(v[i]); //~ warning: 2 bytes
}

__global__ void long_work(short *v) {
  float x = v OWN; //~ note
  for (int s = 0; s < 2000; ++s)
    x = x * x + 1;
  v OWN = x;
}

__global__ void words(float *v) { v OWN += 1; }
__global__ void packed(uchar4 *out, const uchar4 *in) { out OWN = in OWN; }
__global__ void a_flag_beside(float4 *out, const float4 *in, const char *keep) {
  if (keep OWN)
    out OWN = in OWN;
  out[-1 - (int)threadIdx.x] = in[-1 - (int)threadIdx.x];
}
__global__ void broadcast(char *out, const char *in) {
  if (threadIdx.x == 0)
    out[blockIdx.x] = in[blockIdx.x];
}
