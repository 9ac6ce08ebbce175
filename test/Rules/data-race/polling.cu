// What a flag guards is no race, be it polled in inline PTX or tested once.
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

// warplint: block=32 grid=2
__global__ void takes_if_ready(float *data, volatile int *ready) {
  if (blockIdx.x == 0 && threadIdx.x == 0) {
    data[0] = 1;
    __threadfence();
    *ready = 1;
  }
  if (blockIdx.x == 1 && threadIdx.x == 0 && *ready) {
    __threadfence();
    data[1] = data[0];
  }
}

// warplint: block=64 grid=1
__global__ void racy_maximum(int *data) {
  __shared__ volatile int best;
  if (threadIdx.x == 0)
    best = 0;
  __syncthreads();
  if (data[threadIdx.x] > best) best = data[threadIdx.x]; //~ warning
  __syncthreads();
  data[threadIdx.x] = best;
}
