// A helper that ranks the threads of any block does not show that the block has rows.
// RUN: %expect --rule data-race %s

__device__ int rank() { return threadIdx.x + blockDim.x * threadIdx.y; }

__global__ void perhaps_one_row(int *next, int *out) {
  __shared__ int start;
  if (threadIdx.x == 0)
    start = atomicAdd(next, 256); //~ note
  __syncthreads();
  out[start + rank()] = 1;
}

__global__ void with_rows(int *next, int *out) {
  __shared__ int start;
  if (threadIdx.x == 0)
    start = atomicAdd(next, 256); //~ warning
  __syncthreads();
  out[start + threadIdx.y * 1024 + threadIdx.x] = 1;
}
