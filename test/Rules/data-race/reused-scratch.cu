// Two block reductions in a row use one scratch array. A fast warp writes the second while a slow one reads the first.
// RUN: %expect --rule data-race %s

__device__ float warp_max(float v) { for (int d = 16; d; d /= 2) v = fmaxf(v, __shfl_xor_sync(~0u, v, d)); return v; }
__device__ float warp_sum(float v) { for (int d = 16; d; d /= 2) v += __shfl_xor_sync(~0u, v, d); return v; }

__global__ void softmax(float *rows) {
  __shared__ float part[8];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float x = rows[blockIdx.x * 256 + threadIdx.x], top = warp_max(x);
  if (lane == 0) part[warp] = top;
  __syncthreads();
  float e = __expf(x - warp_max(part[lane % 8])), sum = warp_sum(e);
  if (lane == 0) part[warp] = sum; //~ error
  __syncthreads();
  rows[blockIdx.x * 256 + threadIdx.x] = e / warp_sum(lane < 8 ? part[lane] : 0);
}

__global__ void softmax_fixed(float *rows) {
  __shared__ float part[8];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  float x = rows[blockIdx.x * 256 + threadIdx.x], top = warp_max(x);
  if (lane == 0) part[warp] = top;
  __syncthreads();
  float e = __expf(x - warp_max(part[lane % 8])), sum = warp_sum(e);
  __syncthreads();
  if (lane == 0) part[warp] = sum;
  __syncthreads();
  rows[blockIdx.x * 256 + threadIdx.x] = e / warp_sum(lane < 8 ? part[lane] : 0);
}

void run(float *rows) {
  softmax<<<64, 256>>>(rows);
  softmax_fixed<<<64, 256>>>(rows);
}
