// Accesses that nvcc merges, moves or drops, and addresses that take an assumption to follow.
// RUN: %expect --figures %s --block 256 --arch h100

__global__ void both_arms(float *out, const float *left, const float *right) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i % 2)
    out[i] = 5 * left[i]; //~ load left 4/4 exact merged //~ store out 4/4 exact merged
  else
    out[i] = left[i] + right[i]; //~ load left 4/4 merged //~ load right 4/2 alone
}

__global__ void three_arms(float *out, float x) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i % 3 == 0)
    out[i] = x; //~ store 4/4 exact
  else if (i % 3 == 1)
    out[i] = 2 * x; //~ store 4/4 exact
  else
    out[i] = x * x; //~ store 4/4 exact
}

// warplint: n=200
__global__ void invariant(float *out, const float *__restrict__ a, const float *b, int n) {
  for (int k = 0; k < n; ++k)
    out[k * 256 + threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; //~ load a runs=1 //~ load b runs=200
}

// warplint: n=200
__global__ void forwarded(float *sum, const float *in, int n) {
  sum[threadIdx.x] = 0;
  for (int k = 0; k < n; ++k)
    sum[threadIdx.x] += in[k]; //~ store sum runs=200 //~ no load sum
}

// warplint: n=200
__global__ void promoted(float *__restrict__ sum, const float *in, int n) {
  for (int k = 0; k < n; ++k)
    sum[threadIdx.x] += in[k]; //~ store sum runs=1 //~ load sum runs=1
}

__global__ void aligned_first(unsigned *out, const unsigned char *bytes, size_t share) {
  const unsigned char *at = bytes + threadIdx.x * share, *stop = at + share;
  unsigned sum = 0;
  while (at < stop && (size_t)at % 4)
    sum += *at++;
  for (; stop - at >= 4; at += 4)
    sum += *(const unsigned *)at; //~ load 32/4 assumed
  out[threadIdx.x] = sum;
}

__global__ void by_inverse(float *a, unsigned width, unsigned inverse, unsigned shift) {
  unsigned cell = blockIdx.x * 256 + threadIdx.x;
  unsigned row = (__umulhi(cell, inverse) + cell) >> shift;
  a[row * 4096 + cell - row * width] = 1; //~ store 4/4 assumed
}

__global__ void by_wide_inverse(double *a, unsigned long width, unsigned long inverse) {
  unsigned long cell = blockIdx.x * 256ul + threadIdx.x;
  unsigned long row = __umul64hi(cell, inverse);
  a[row + (cell - row * width) * 512] = 1; //~ store 32/8 assumed
}

__global__ void own_ranges(float *out, const float *items, const int *start, const int *order) {
  float sum = 0;
  for (int i = start[threadIdx.x]; i < start[threadIdx.x + 1]; ++i) {
    sum += items[i]; //~ load items 32/4 assumed: each lane walks a range of its own
    sum += out[order[i]]; //~ load out data-dependent
  }
  out[threadIdx.x] = sum;
}

__global__ void tree_in_unknown_loop(int *data, int tiles) {
  __shared__ int node[512];
  int t = threadIdx.x;
  for (int tile = 0; tile < tiles; ++tile) {
    node[t] = node[t + 256] = data[tile * 256 + t];
    for (int workers = 1, gap = 256; workers < 512; workers *= 2, gap /= 2) {
      __syncthreads();
      if (t < workers)
        node[2 * gap * t + gap] += node[2 * gap * t]; //~ load 5.44/1.25: requests of 8 bytes too
    }
    __syncthreads();
  }
}

__global__ void guarded_wide_loads(int *out, const int4 *in, int count) { //~ kernel blocks=6
  int total = 0;
#pragma unroll
  for (int part = 0; part < 8; ++part)
    if (threadIdx.x + part * 256 < count) {
      int4 four = in[threadIdx.x + part * 256];
      total += four.x + four.y + four.z + four.w;
    }
  out[threadIdx.x] = total;
}
