// One buffer is cut into a counter and doubles, which then start 4 bytes in.
// RUN: %expect --rule misaligned-access %s

__global__ void pack(double *data) {
  __shared__ __align__(16) char pool[8 + 64 * 8];
  int *count = (int *)pool;
  double *value = (double *)(count + 1);
  if (threadIdx.x == 0) *count = 64;
  value[threadIdx.x] = data[threadIdx.x]; //~ error
  __syncthreads();
  data[threadIdx.x] = value[threadIdx.x ^ 1] * *count; //~ error
}

__global__ void pack_fixed(double *data) {
  __shared__ __align__(16) char pool[8 + 64 * 8];
  int *count = (int *)pool;
  double *value = (double *)(count + 2);
  if (threadIdx.x == 0) *count = 64;
  value[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = value[threadIdx.x ^ 1] * *count;
}

void run(double *data) {
  pack<<<1, 64>>>(data);
  pack_fixed<<<1, 64>>>(data);
}
