// warplint: block=256
__global__ void lookup(float *out, const float *table, int cached) {
  __shared__ float cache[256];
  cache[threadIdx.x] = table[threadIdx.x];
  __syncthreads();
  const float *from = cached ? cache : table;
  out[threadIdx.x] = from[255 - threadIdx.x];
}
