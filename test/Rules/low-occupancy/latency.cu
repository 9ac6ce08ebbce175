// RUN: %expect --rule low-occupancy %s --arch h100

// warplint: block=64
__global__ void waits(float *out, const float *in, int rounds) { //~ warning: 21.9% occupancy
  __shared__ float stage[8000];
  for (int r = 0; r < rounds; ++r) {
    size_t i = (blockIdx.x * size_t(rounds) + r) * 64 + threadIdx.x;
    stage[threadIdx.x + r % 2 * 7000] = in[i];
    __syncthreads();
    out[i] = stage[63 - threadIdx.x + r % 2 * 7000];
  }
}

// warplint: block=64
__global__ void computes(float *v, int rounds) { //~ note: 21.9% occupancy
  __shared__ float stage[8000];
  stage[threadIdx.x] = v[blockIdx.x * 64 + threadIdx.x];
  __syncthreads();
  float x = stage[63 - threadIdx.x], y = x + 1, z = x + 2, w = x + 3;
  for (int r = 0; r < rounds; ++r)
    x = x * x + 1, y = y * y + 1, z = z * z + 1, w = w * w + 1;
  v[blockIdx.x * 64 + threadIdx.x] = x + y + z + w;
}

// warplint: block=64
// warplint: block=512
__global__ void also_larger(float *out, const float *in, int rounds) { //~ note: 21.9% occupancy
  __shared__ float stage[8000];
  for (int r = 0; r < rounds; ++r) {
    size_t i = (blockIdx.x * size_t(rounds) + r) * blockDim.x + threadIdx.x;
    stage[threadIdx.x + r % 2 * 7000] = in[i];
    __syncthreads();
    out[i] = stage[(threadIdx.x ^ 32) + r % 2 * 7000];
  }
}
