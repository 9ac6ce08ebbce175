// Inline PTX that a loop only repeats is a flag, as a volatile load is.
// RUN: %expect --rule data-race %s

__device__ int peek(const int *counter) {
  int value;
  asm volatile("ld.global.cg.b32 %0, [%1];" : "=r"(value) : "l"(counter));
  return value;
}

// warplint: block=64 grid=2
__global__ void waits(float *out, float *sums, int *arrived) {
  if (threadIdx.x == 0) {
    sums[blockIdx.x] = 1;
    __threadfence();
    atomicAdd(arrived, 1);
    for (int pause = 1; peek(arrived) != 2; pause *= 2)
      __nanosleep(pause);
    __threadfence();
  }
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = sums[1 - blockIdx.x];
}

// warplint: block=64 grid=2
__global__ void looks_once(float *out, float *sums, const int *arrived) {
  if (threadIdx.x == 0)
    sums[blockIdx.x] = peek(arrived);
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = sums[1 - blockIdx.x]; //~ error
}
