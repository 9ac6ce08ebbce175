// A mask that is a ballot of the branch's own condition names just the lanes that take it.
// RUN: %expect --rule divergent-barrier %s --block 32x16

__global__ void in_a_loop(int *p, int n) {
  const int thread = threadIdx.y * 32 + threadIdx.x;
  for (int base = 0; base < n; base += 512) {
    const bool takes_part = base + thread < n;
    const unsigned mask = __ballot_sync(~0u, takes_part);
    if (takes_part)
      p[base + thread] = __any_sync(mask, p[base + thread] > 1);
    __syncthreads();
  }
}

__global__ void on_loaded_data(int *p) {
  const int thread = threadIdx.y * 32 + threadIdx.x;
  const bool skips = p[thread] < 0;
  const unsigned mask = __ballot_sync(~0u, !skips);
  if (!skips)
    p[thread] = __any_sync(mask, p[thread] > 1);
  __syncthreads();
}

__global__ void on_the_other_side(int *p) {
  const int thread = threadIdx.y * 32 + threadIdx.x;
  const bool is_low = threadIdx.x < 16;
  const unsigned mask = __ballot_sync(~0u, is_low);
  if (!is_low)
    p[thread] = __any_sync(mask, p[thread] > 1); //~ error
  __syncthreads();
}

__global__ void under_a_second_guard(int *p) {
  const int thread = threadIdx.y * 32 + threadIdx.x;
  const bool is_low = threadIdx.x < 16;
  const unsigned mask = __ballot_sync(~0u, is_low);
  if (is_low) {
    p[thread] += 1;
    if (threadIdx.x % 2)
      p[thread] = __any_sync(mask, p[thread] > 1); //~ error
  }
  __syncthreads();
}
