// Races through one pointer, within a block and between blocks.
// RUN: %expect --rule data-race %s --block 128

// warplint: grid=8
__global__ void total(float *out, const float *in) {
  if (threadIdx.x == 0)
    out[0] += in[blockIdx.x]; //~ error: blocks race on `out`
}

__global__ void total_atomic(float *out, const float *in) {
  if (threadIdx.x == 0)
    atomicAdd(out, in[blockIdx.x]);
}

__global__ void total_for_each_block(float *out, const float *in) {
  if (threadIdx.x == 0)
    out[blockIdx.x] += in[blockIdx.x];
}

// warplint: grid=8
__global__ void shift_in_place(float *data) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = data[i + 1]; //~ error
}

__global__ void shift_into_another(float *out, const float *in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i + 1];
}

__global__ void raise_flag(int *flag, const float *in) {
  if (in[blockIdx.x * blockDim.x + threadIdx.x] < 0)
    *flag = 1;
}

__global__ void scatter(float *out, const float *in, const int *to) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[to[i]] = in[i];
}

__global__ void forgets_the_row(float *out, const float *in, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  out[x] = in[blockIdx.y * width + x]; //~ warning: blocks race
}

__global__ void count_positive(int *count, const int *in) {
  if (in[blockIdx.x * blockDim.x + threadIdx.x] > 0)
    ++*count; //~ warning
}

__global__ void find_the_key(int *place, const int *keys, int key) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (keys[i] == key)
    *place = i;
}
