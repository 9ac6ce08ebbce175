// RUN: %expect --rule index-overflow %s

__global__ void widened_late(float *out, const float *in) {
  long row = blockIdx.x * 8192; //~ warning: does not fit in 32 bits
  out[row + threadIdx.x] = in[row + threadIdx.x];
}

__global__ void widened_first(float *out, const float *in) {
  long row = blockIdx.x * 8192L;
  out[row + threadIdx.x] = in[row + threadIdx.x];
}

__global__ void plain(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

__global__ void plain_in_a_vast_grid(char *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x; //~ warning
  out[i] = 0;
}

__global__ void sizes_unknown(float *out, int width) {
  size_t start = blockIdx.x * width; //~ warning: only after it may have wrapped
  out[start + threadIdx.x] = 0;
}

__global__ void known_to_fit(float *out, int width) {
  size_t start = blockIdx.x * width;
  out[start + threadIdx.x] = 0;
}

__global__ void remainder_of(float *out, const unsigned *quotient, unsigned size) {
  long column = threadIdx.x - quotient[blockIdx.x] * size;
  out[column] = 0;
}

__global__ void coordinate(float *out, long stride, long width) {
  int row = blockIdx.x * stride;
  out[row * width + threadIdx.x] = 0;
}

void run(float *o, float *i, char *bytes, int blocks, int width) {
  widened_late<<<1 << 20, 256>>>(o, i);
  widened_first<<<1 << 20, 256>>>(o, i);
  plain<<<blocks, 256>>>(o);
  plain_in_a_vast_grid<<<3 << 20, 1024>>>(bytes);
  sizes_unknown<<<blocks, 256>>>(o, width);
  known_to_fit<<<64, 256>>>(o, 4096);
}
