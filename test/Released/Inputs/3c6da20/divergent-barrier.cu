// warplint: block=256
__global__ void reverse(float *data) {
  __shared__ float row[128];
  int tid = threadIdx.x;
  if (tid < 128) {
    row[tid] = data[tid];
    __syncthreads();
  }
  data[tid] = row[127 - tid % 128];
}
