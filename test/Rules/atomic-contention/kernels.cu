// RUN: %expect --rule atomic-contention %s --block 256

__global__ void every_thread(float *sum, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    atomicAdd(sum, in[i]);
  //~ warning: 32 lanes of a warp update one address of `sum` atomically
  //~ help: sum within the block in shared memory first
}

__global__ void slot_per_block(double *sums, const double *in) {
  atomicAdd(&sums[blockIdx.x], in[threadIdx.x]); //~ warning: 32 lanes
}

__global__ void few_slots(float *sums, const float *in) {
  atomicAdd(&sums[threadIdx.x % 4], in[threadIdx.x]); //~ warning: 8 lanes
}

__global__ void pairs(float *sums, const float *in) {
  atomicAdd(&sums[blockIdx.x * 128 + threadIdx.x / 2], in[blockIdx.x * 256 + threadIdx.x]); //~ global atomic
}

__global__ void integer(int *count) {
  atomicAdd(count, 1); //~ warning //~ detail: the compiler combines
}

__global__ void rarely(float *sum, const float *in) {
  if (in[threadIdx.x] > 100)
    atomicAdd(sum, 1.0f); //~ note
}

__global__ void one_per_block_or_warp(float *sum, const float *in) {
  if (threadIdx.x == 0)
    atomicAdd(sum, in[blockIdx.x]); //~ global atomic
  if (threadIdx.x % 32 == 0)
    atomicAdd(sum + 1, in[threadIdx.x]); //~ warning: each block updates one address of `sum` ... several times
}

__global__ void first_of_the_grid(float *sum) {
  if (blockIdx.x * blockDim.x + threadIdx.x == 0)
    atomicAdd(sum, 1.0f); //~ global atomic
}

__global__ void histogram(float *bins, const int *keys) {
  atomicAdd(&bins[keys[threadIdx.x]], 1.0f); //~ global atomic data-dependent
}

__global__ void in_shared(float *out, const float *in) {
  __shared__ float sum;
  atomicAdd(&sum, in[threadIdx.x]); //~ shared atomic
  __syncthreads();
  out[threadIdx.x] = sum;
}
