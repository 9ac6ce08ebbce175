// The block shape that is guessed when the launch leaves it open.
// RUN: %expect --figures %s

#include <cooperative_groups.h>

__global__ void only_y(float *out) { //~ kernel assumed block=1x256
  out[(blockIdx.x * blockDim.y + threadIdx.y) * 64] = 0;
}

// thread_rank() reads threadIdx.z, but the launch says that there is none.
__global__ void flat(float *out, int width) { //~ kernel assumed block=16x16
  out[threadIdx.y * width + threadIdx.x] = cooperative_groups::this_thread_block().thread_rank();
}

void run(float *out, unsigned side) { flat<<<1, dim3(side, side, 1)>>>(out, side); }

// Its lanes work together, so x is a warp.
__global__ void a_row_for_each_warp(float *out) { //~ kernel assumed block=32x8
  out[threadIdx.y] = __shfl_down_sync(~0u, out[threadIdx.y], 1);
}
