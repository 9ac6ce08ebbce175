__global__ void scale(float *data) { data[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

void launch(float *data, int n) { scale<<<n / 64, 64, 40960>>>(data); }
