__global__ void clear(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    data[i] = 0;
}

void launch(float *data, int n) { clear<<<(n + 47) / 48, 48>>>(data, n); }
