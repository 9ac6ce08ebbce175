// The bins are cleared and then added to, at loaded indices, with no barrier between.
// RUN: %expect --rule data-race %s

__global__ void directions(const int *angle, float *out, int n) {
  __shared__ float bin[64];
  bin[threadIdx.x] = 0;
  for (int i = threadIdx.x; i < n; i += 64)
    atomicAdd(&bin[angle[i] & 63], 1.f); //~ warning
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = bin[threadIdx.x];
}

__global__ void directions_fixed(const int *angle, float *out, int n) {
  __shared__ float bin[64];
  bin[threadIdx.x] = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += 64)
    atomicAdd(&bin[angle[i] & 63], 1.f);
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = bin[threadIdx.x];
}

void run(const int *angle, float *out, int n) {
  directions<<<64, 64>>>(angle, out, n);
  directions_fixed<<<64, 64>>>(angle, out, n);
}
