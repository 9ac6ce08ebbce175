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

// nvcc 13.0 makes a stack frame for those below that trigger a finding, and for no other.
__global__ void pickedVector(float4 *out, const float4 *in, int n) {
  float4 row[8];
  for (int i = 0; i < 8; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  out[threadIdx.x] = row[n];
}

// The comparisons are few beside the rest of the loop.
__global__ void pickedSeldom(float *out, const float *in, int n) {
  float row[8];
  for (int i = 0; i < 8; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  float x = 0;
  for (int step = 0; step < n; ++step) {
    x += row[step & 7];
    for (int i = 0; i < 40; ++i)
      x = x * x + 1;
  }
  out[threadIdx.x] = x;
}

// The frame goes into registers whole or not at all.
__global__ void pickedBesideAnother(float *out, const float *in, int n) {
  float row[8];
  double other[4];
  for (int i = 0; i < 8; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  for (int i = 0; i < 4; ++i)
    other[i] = out[i * 256 + threadIdx.x];
  float x = row[n]; //~ warning: `row`
  out[threadIdx.x] = x + other[n]; //~ warning: `other`
}

__global__ void pickedByQuotient(float *out, const float *in, float width) {
  float row[8];
  for (int i = 0; i < 8; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  out[threadIdx.x] = row[(int)(out[threadIdx.x] / width)]; //~ warning: `row`
}

__global__ void found(double *out, const double *in, const int *keys) {
  double row[4];
  for (int i = 0; i < 4; ++i)
    row[i] = in[i * 256 + threadIdx.x];
  __syncthreads();
  for (int i = 0; i < 4; ++i)
    if (keys[i] > 0) {
      out[threadIdx.x] = row[i];
      break;
    }
}

template <class Index, int Count> __device__ void stage(double *out, const double *in, Index first) {
  double held[Count];
#pragma unroll
  for (Index i = first, j = 0; i < Count * 32; i += 32)
    held[j++] = in[i];
  __syncthreads();
#pragma unroll
  for (Index i = first, j = 0; i < Count * 32; i += 32)
    out[i] = held[j++]; //~ warning: `held`
}
// Only a signed start that may be negative leaves the trips without a bound.
__global__ void stagedFromAnywhere(double *out, const double *in, int n) { stage<int, 4>(out, in, n); } //~ kernel frame=32
__global__ void stagedUnsigned(double *out, const double *in, unsigned n) { stage<unsigned, 4>(out, in, n); } //~ kernel frame=0
__global__ void stagedByLane(double *out, const double *in) { stage<int, 4>(out, in, threadIdx.x % 32); } //~ kernel frame=0
__global__ void stagedOnce(double *out, const double *in, int n) { stage<int, 1>(out, in, n); } //~ kernel frame=0

__global__ void floatCounter(double *out, const double *in) {
  double row[7];
  for (float x = -3; x <= 3; ++x)
    row[(int)x + 3] = in[(int)x * 256 + threadIdx.x]; //~ warning: `row`
  __syncthreads();
  for (int i = 0; i < 7; ++i)
    out[i * 256 + threadIdx.x] = row[6 - i];
}

// The loops that follow do not outweigh the one that counts.
__global__ void countedThenSummed(int *out, const unsigned *in, int n) {
  __shared__ int sums[256];
  int count[16] = {};
  for (int i = threadIdx.x; i < n; i += 256)
    ++count[in[i] & 15]; //~ warning: `count`
  for (int digit = 0; digit < 16; ++digit) {
    sums[threadIdx.x] = count[digit];
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
      if (threadIdx.x < half)
        sums[threadIdx.x] += sums[threadIdx.x + half];
      __syncthreads();
    }
    if (threadIdx.x == 0)
      out[digit] = sums[0];
  }
}

struct Matrix {
  float cells[9];
};

__device__ void describe(float x, Matrix *into) {
  if (into)
    *into = {{x, x * x, 2 * x, x + 1, 3 * x, x - 1, 5 * x, x + 7, 9 * x}};
  //~ warning: `m` ... address is chosen at run time
}

__global__ void optional_result(float *wanted, const float *in) {
  Matrix m;
  describe(in[threadIdx.x], wanted ? &m : nullptr);
  if (wanted)
    for (int i = 0; i < 9; ++i)
      wanted[i * 256 + threadIdx.x] = m.cells[i];
}

// nvcc unrolls by the constant half of a condition.
__global__ void two_bounds(unsigned *out, unsigned size, unsigned step) {
  unsigned place[8];
  for (int d = 0; d < 8; ++d)
    place[d] = out[threadIdx.x + d * 1024];
  unsigned index = 0;
  for (unsigned d = 0, stride = 1; d < 8 && stride <= size; ++d, stride *= step)
    index += place[d] * stride;
  out[threadIdx.x] = index;
}
