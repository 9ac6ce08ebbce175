// RUN: %expect --rule low-occupancy %s --block 64 --arch h100

__global__ void waits(float *out, const float *in, int rounds) { //~ warning: 21.9% occupancy
  __shared__ float stage[8000];
  for (int r = 0; r < rounds; ++r) {
    size_t i = (blockIdx.x * size_t(rounds) + r) * 64 + threadIdx.x;
    stage[threadIdx.x + r % 2 * 7000] = in[i];
    __syncthreads();
    out[i] = stage[63 - threadIdx.x + r % 2 * 7000];
  }
}

__global__ void computes(float *v, int rounds) { //~ note: 21.9% occupancy
  __shared__ float stage[8000];
  stage[threadIdx.x] = v[blockIdx.x * 64 + threadIdx.x];
  __syncthreads();
  float x = stage[63 - threadIdx.x], y = x + 1, z = x + 2, w = x + 3;
  for (int r = 0; r < rounds; ++r)
    x = x * x + 1, y = y * y + 1, z = z * z + 1, w = w * w + 1;
  v[blockIdx.x * 64 + threadIdx.x] = x + y + z + w;
}
