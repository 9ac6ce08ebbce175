// warplint: block=256
__global__ void smooth(float *out, const float *in) {
  int i = blockIdx.x * 256 + threadIdx.x;
  out[i] = in[i] + in[i + 1] + in[i + 2];
}
