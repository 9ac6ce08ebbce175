__global__ void clear(float *data) {
  data[threadIdx.x] = 0; // NOLINT(uncoalesced-access)
}
