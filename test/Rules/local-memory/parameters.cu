// Copies of a struct parameter. Each frame is the one that nvcc 13.0 reports.
// RUN: %expect --rule local-memory %s --block 256

struct Params {
  int n;
  int values[32];
  float *out;
};
struct Outer {
  int tag;
  Params inner;
};

__device__ void add_up(const Params p) {
  float sum = 0;
  for (int i = 0; i < p.n; ++i)
    sum += p.values[i];
  p.out[threadIdx.x] = sum;
}
__device__ void hand_on(Params p) { add_up(p); }

__global__ void by_value(const Params p) { add_up(p); } //~ kernel frame=0
__global__ void twice(Params p) { hand_on(p); }         //~ kernel frame=0

__global__ void named_copy(Params p) { //~ kernel frame=0
  Params copy = p;
  copy.out[threadIdx.x] = copy.values[threadIdx.x % 32];
}

__device__ void add_up_part(const Params part) {
  float sum = 0;
  for (int i = 0; i < part.n; ++i)
    sum += part.values[i]; //~ warning: `part` lives in local memory
  part.out[threadIdx.x] = sum;
}
__global__ void of_a_part(Outer o) { add_up_part(o.inner); } //~ kernel frame=144

__device__ float pick(const float *row, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += row[(i + threadIdx.x) % 40]; //~ warning: `table` lives in local memory
  //~ detail: the same holds for 1 other variable of this name
  return sum;
}
__global__ void two_scopes(float *out, const float *in, int n) {
  float sum = 0;
  {
    float table[40];
    for (int i = 0; i < 40; ++i)
      table[i] = in[i];
    sum += pick(table, n);
  }
  {
    float table[40];
    for (int i = 0; i < 40; ++i)
      table[i] = in[i] * sum;
    sum += pick(table, n);
  }
  out[threadIdx.x] = sum;
}
