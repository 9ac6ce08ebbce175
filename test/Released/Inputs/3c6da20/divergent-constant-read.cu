__constant__ float weights[256];

// warplint: block=256
__global__ void scale(float *data) {
  data[blockIdx.x * 256 + threadIdx.x] *= weights[threadIdx.x];
}
