__global__ void histogram(int *out, const int *in, int n) {
  int count[16] = {};
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    ++count[in[i] & 15];
  for (int b = 0; b < 16; ++b)
    out[b * blockDim.x + threadIdx.x] = count[b];
}
