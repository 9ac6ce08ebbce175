// RUN: %expect --rule global-accumulator %s --block 32x8 --arch h100

#define ROW (blockIdx.y * 8 + threadIdx.y)
#define COLUMN (blockIdx.x * 32 + threadIdx.x)

__global__ void product(float *c, const float *a, const float *b, int n) {
  for (int k = 0; k < n; ++k)
    c[ROW * n + COLUMN] += a[ROW * n + k] * b[k * n + COLUMN];
  //~ warning: running total in global memory, in `c` //~ help: local variable
}

__global__ void long_terms(float *c, const float *a, int n) {
  for (int k = 0; k < n; ++k) {
    float x = a[k] + COLUMN;
    for (int s = 0; s < 1000; ++s)
      x = x * x + 1;
    c[ROW * n + COLUMN] += x; //~ note
  }
}

__global__ void restricted(float *__restrict__ c, const float *a, int n) {
  for (int k = 0; k < n; ++k)
    c[ROW * n + COLUMN] += a[k * n + COLUMN];
}

__global__ void no_other_access(float *c, int n) {
  for (int k = 0; k < n; ++k)
    c[ROW * n + COLUMN] += k;
}

__global__ void moving(float *c, const float *a, int n) {
  for (int k = 0; k < n; ++k)
    c[k * n + COLUMN] += a[ROW];
}

__global__ void seen_by_others(float *c, const float *a, int n) {
  for (int k = 0; k < n; ++k) {
    c[ROW * n + COLUMN] += a[k];
    __syncthreads();
  }
}
