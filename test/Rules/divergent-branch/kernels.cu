// RUN: %expect --rule divergent-branch %s

__device__ float climb(float x) {
  for (int k = 0; k < 64; ++k)
    x = x * x + 0.25f;
  return x;
}

__device__ float fall(float x) {
  for (int k = 0; k < 64; ++k)
    x = x * 0.5f - 1;
  return x;
}

// warplint: block=256
__global__ void odd_and_even(float *data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x; //~ marked: `i` comes from the thread ID here
  int parity = i & 1;                            //~ marked: `parity` is set here
  if (parity)
    //~ warning: the branch on `parity` splits the lanes of a warp
    //~ label: 16 of 32 lanes go one way
    //~ detail: lanes 1, 3, ..., 31 part from lanes 0, 2, ..., 30
    data[i] = climb(data[i]);
  else
    data[i] = fall(data[i]);
}

// warplint: block=256
__global__ void odd_and_even_warps(float *data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / 32 & 1) //~ branch uniform thread-dependent
    data[i] = climb(data[i]);
  else
    data[i] = fall(data[i]);
}

// warplint: block=256
__global__ void cheap(float *data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = climb(data[i]);
  if (i % 2) //~ branch divergent
    x = -x;
  data[i] = x;
}

// warplint: block=256
__global__ void interleaved_sum(float *data) {
  __shared__ float sums[256];
  int tid = threadIdx.x;
  sums[tid] = data[tid];
  for (int s = 1; s < blockDim.x; s *= 2) {
    __syncthreads();
    if (tid % (2 * s) == 0) //~ warning
      sums[tid] += sums[tid + s];
  }
  data[tid] = sums[0];
}

// warplint: block=256
__global__ void by_case(float *data) {
  float x = data[threadIdx.x];
  switch (threadIdx.x % 3) { //~ branch divergent //~ warning
  case 0: x = climb(x); break;
  case 1: x = fall(x); break;
  default: x = climb(-x);
  }
  data[threadIdx.x] = x;
}

// warplint: block=256
__global__ void uneven_loop(float *data) {
  float x = data[threadIdx.x];
  for (int k = 0; k < threadIdx.x % 32; ++k) //~ branch divergent //~ warning
    x = climb(x);
  data[threadIdx.x] = x;
}

// warplint: block=256
__global__ void by_operator(float *data) {
  float x = data[threadIdx.x];
  data[threadIdx.x] = threadIdx.x % 2 ? climb(x) : fall(x); //~ warning
}

// warplint: block=256
__global__ void on_data(float *data) {
  float x = data[threadIdx.x];
  if (x > 0) //~ branch data-dependent
    x = climb(x);
  data[threadIdx.x] = x;
}

// warplint: block=256
__global__ void leaders(float *data) {
  if (threadIdx.x % 32 == 0) //~ branch divergent
    data[threadIdx.x / 32] = climb(data[threadIdx.x]);
}

// warplint: block=256
__global__ void guarded(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1) //~ branch boundary
    data[i] = climb(data[i]);
}

// warplint: block=256
__global__ void one_thread_sums(float *out, const float *in, int width) {
  if (threadIdx.x == 0) { //~ warning: leaves one thread to do the work of many
    float sum = 0;
    for (int i = 0; i < width; ++i)
      sum += in[blockIdx.x * width + i];
    out[blockIdx.x] = sum;
  }
}

// warplint: block=256
__global__ void tile_leaders(float *out, const float *in) {
  float sum = in[blockIdx.x * 256 + threadIdx.x];
  for (int d = 4; d; d /= 2)
    sum += __shfl_xor_sync(~0u, sum, d);
  if (threadIdx.x % 8 == 0) //~ branch divergent
    out[blockIdx.x * 32 + threadIdx.x / 8] = sum;
}
