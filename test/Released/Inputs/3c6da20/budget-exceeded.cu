// warplint: block=256
__global__ void reverse(float *data) {
  __shared__ float row[8192];
  row[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = row[255 - threadIdx.x];
}
