__global__ void clear(float *data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
