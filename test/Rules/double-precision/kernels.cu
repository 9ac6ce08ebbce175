// RUN: %expect --rule double-precision %s --block 256 --arch rtx4090

#define OWN v[blockIdx.x * 256 + threadIdx.x]
#define GAIN 0.3
constexpr double Pi = 3.14159265358979;

__global__ void literals(float *v) {
  float x = OWN;
  for (int s = 0; s < 100; ++s)
    x = 0.3 * x * x + 0.1; //~ warning: `0.3` turns //~ help unsafe: add `f` to each literal
  OWN = x;
}

__global__ void compound(float *v, int n) {
  float x = OWN;
  for (int s = 0; s < n; ++s)
    x *= 1.1; //~ warning: `1.1`
  OWN = x;
}

__global__ void call(float *v) {
  OWN = pow(OWN, 2.2); //~ warning: `2.2`
}

__global__ void named(float *v, int n) {
  float x = OWN;
  for (int s = 0; s < n; ++s) {
    x = x * Pi + s; //~ warning: `Pi` //~ help advice
    x = x * GAIN; //~ warning //~ help advice
  }
  OWN = x;
}

__global__ void once(float4 *v) {
  OWN.x += OWN.w * 0.3; //~ note //~ detail: limited by DRAM
}

// The compiler narrows one operation with a constant that a float holds.
__global__ void exact(float *v, int n) {
  float x = OWN;
  for (int s = 0; s < n; ++s)
    x = x > 2.0 ? float(x * 0.5) : x + s;
  OWN = x;
}

__global__ void meant(float *v, double gain, int n) {
  float x = OWN;
  double sum = 0;
  for (int s = 0; s < n; ++s) {
    x = gain * x + 0.1;
    x = (double)x * 0.3;
    sum += 0.3 * x;
  }
  OWN = sum;
}

__global__ void in_float(float *v) { OWN = exp(0.3f * OWN) * float(0.1); }

template <typename T> __global__ void generic(T *v, int n) {
  T x = OWN;
  for (int s = 0; s < n; ++s)
    x = 0.3 * x + 1; //~ warning kernels=1 //~ help advice
  OWN = x;
}
template __global__ void generic(float *, int);
template __global__ void generic(double *, int);
