// The launch leaves out the size of the dynamic shared array, which is then empty.
// RUN: %expect --rule out-of-bounds %s

__global__ void slope(float *data) {
  extern __shared__ float line[];
  line[threadIdx.x] = data[threadIdx.x]; //~ error
  __syncthreads();
  data[threadIdx.x] = line[threadIdx.x ^ 1] - line[threadIdx.x];
}

__global__ void slope_fixed(float *data) {
  extern __shared__ float line[];
  line[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = line[threadIdx.x ^ 1] - line[threadIdx.x];
}

void run(float *data) {
  slope<<<1, 128>>>(data);
  slope_fixed<<<1, 128, 128 * sizeof(float)>>>(data);
}
