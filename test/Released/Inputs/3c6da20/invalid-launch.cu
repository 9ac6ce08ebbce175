__global__ void clear(float *image, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  image[y * width + x] = 0;
}

void launch(float *image, int n) { clear<<<dim3(n / 64, n / 32), dim3(64, 32)>>>(image, n); }
