// A kernel that never asks which block it is in.
// RUN: %expect --rule data-race %s

__global__ void many_blocks(float *data) { data[threadIdx.x] += 1; } //~ warning: blocks race
__global__ void one_block(float *data) { data[threadIdx.x] += 1; }
__global__ void never_launched(float *data) { data[threadIdx.x] += 1; }

void run(float *data, int n) {
  many_blocks<<<n / 256, 256>>>(data);
  one_block<<<1, 256>>>(data);
}
