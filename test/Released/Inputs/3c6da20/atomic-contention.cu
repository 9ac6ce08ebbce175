// warplint: block=256
__global__ void total(float *sum, const float *in) {
  atomicAdd(sum, in[blockIdx.x * 256 + threadIdx.x]);
}
