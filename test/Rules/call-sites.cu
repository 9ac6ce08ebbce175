// A helper that is slow for some callers only is reported at their calls.
// RUN: %expect --rule bank-conflict %s --block 32

__shared__ float words[1024];

__device__ float fetch(const float *p) { return *p; } //~ marked

__global__ void one_bad_call(float *out) {
  words[threadIdx.x] = out[0];
  __syncthreads();
  out[threadIdx.x] = fetch(words + threadIdx.x);
  out[threadIdx.x + 32] = fetch(words + threadIdx.x * 32); //~ warning: 32-way
}

__global__ void silenced_at_the_call(float *out) {
  words[threadIdx.x] = out[0];
  __syncthreads();
  out[threadIdx.x] = fetch(words + threadIdx.x * 16); // NOLINT(bank-conflict)
}

__device__ float excused(const float *p) { return *p; } // NOLINT(bank-conflict)

__global__ void silenced_in_the_helper(float *out) {
  words[threadIdx.x] = out[0];
  __syncthreads();
  out[threadIdx.x] = excused(words + threadIdx.x) + excused(words + threadIdx.x * 32);
}

__device__ float by_column() { return words[threadIdx.x * 32]; } //~ warning: 32-way

__global__ void slow_for_every_caller(float *out) {
  words[threadIdx.x] = out[0];
  __syncthreads();
  out[threadIdx.x] = by_column();
}
