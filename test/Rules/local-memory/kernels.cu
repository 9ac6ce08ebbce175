// RUN: %expect --rule local-memory %s
// RUN: warplint --arch gfx90a --format compact --fail-on never %s | FileCheck %s --check-prefix AMD
// AMD: `value` {{.*}} it is volatile

__global__ void indexed(int *out, const int *in, int n) {
  int count[8] = {};
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    ++count[in[i] & 7]; //~ warning: `count` lives in local memory because it is indexed at run time
  for (int b = 0; b < 8; ++b)
    out[b * blockDim.x + threadIdx.x] = count[b];
}

__global__ void tooLarge(int *out, const int *in, int n) {
  int count[1024] = {};
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    ++count[in[i] & 1023]; //~ note: `count`
  out[threadIdx.x] = count[0];
}

// ptxas keeps these in registers; AMD's back end does not.
__global__ void volatiles(float *out, const float4 *in) {
  volatile float value = out[threadIdx.x];
  volatile float4 four = in[threadIdx.x];
  out[threadIdx.x] = value * four.x;
}

__global__ void unrolled(float *out, const float *in) {
  float row[16];
  for (int i = 0; i < 16; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  for (int i = 0; i < 16; ++i)
    out[i * 256 + threadIdx.x] = row[15 - i];
}

__device__ void twice(float *value) { *value *= 2; }
__global__ void inlined(float *out) {
  float value = out[threadIdx.x];
  twice(&value);
  out[threadIdx.x] = value;
}

__global__ void prints(int n) { printf("%d %d\n", n, threadIdx.x); }

// ptxas compares the index with each position, where that is cheap.
__global__ void picked(float *out, const float *in) {
  float row[8];
  for (int i = 0; i < 8; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  out[threadIdx.x] = row[threadIdx.x % 8];
}

__global__ void pickedDouble(double *out, const double *in) {
  double row[8];
  for (int i = 0; i < 8; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  out[threadIdx.x] = row[threadIdx.x % 8]; //~ warning: `row`
}

__device__ int walk(const int &from, const int *next) {
  int at = 0;
  for (int i = 0; i < next[0]; ++i)
    at += next[from + i];
  return at;
}
__global__ void either(int *out, const int *next) {
  int a = out[threadIdx.x], b = out[threadIdx.x + 256];
  out[threadIdx.x] = walk(a > 0 ? a : b, next);
}
