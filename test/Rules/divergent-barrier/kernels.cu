// RUN: %expect --rule divergent-barrier %s --block 256

#include <cooperative_groups.h>

__global__ void lanes_disagree(int *data) {
  if (threadIdx.x % 2) { //~ marked: threads disagree on this
    data[threadIdx.x] = 1;
    __syncthreads(); //~ error: some threads of the block do not reach this barrier
  }
  data[threadIdx.x] += 1;
}

__global__ void warps_disagree(int *data) {
  if (threadIdx.x < 64) { //~ marked: whole warps disagree on this
    __syncthreads();      //~ error
    data[threadIdx.x] = 1;
    __syncthreads();
  }
  data[threadIdx.x] += 1;
}

__global__ void one_on_each_side(int *data) {
  if (threadIdx.x < 128) {
    data[threadIdx.x] = 1;
    __syncthreads(); //~ error
  } else {
    __syncthreads();
    data[threadIdx.x] = data[threadIdx.x - 128];
  }
}

__global__ void counts_differ(int *data) {
  for (int k = 0; k <= threadIdx.x / 32; ++k) //~ marked: whole warps leave the loop in different iterations
    __syncthreads();                          //~ error
  data[threadIdx.x] = 1;
}

__global__ void block_stride_loop(int *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    data[i] += 1;
    __syncthreads(); //~ warning: may not reach //~ detail: it is safe if
  }
  data[threadIdx.x] = 1;
}

// warplint: n=1024
__global__ void whole_strides(int *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    data[i] += 1;
    __syncthreads();
  }
  data[threadIdx.x] = 1;
}

__global__ void skipped_by_continue(int *data) {
  for (int k = 0; k < 8; ++k) {
    if (threadIdx.x == k)
      continue;
    __syncthreads(); //~ error
    data[threadIdx.x] += k;
  }
}

__device__ void exchange(int *data) {
  __syncthreads(); //~ error
  data[threadIdx.x] = data[threadIdx.x ^ 1];
}

__global__ void through_a_call(int *data) {
  if (threadIdx.x < 100)
    exchange(data); //~ marked: when called from here, in `through_a_call`
  data[threadIdx.x] += 1;
}

__global__ void through_a_group(int *data) {
  auto block = cooperative_groups::this_thread_block();
  if (block.thread_rank() < 100)
    block.sync(); //~ error
  data[threadIdx.x] += 1;
}

__global__ void counting_barrier(int *data) {
  if (threadIdx.x < 100)
    data[0] = __syncthreads_count(data[threadIdx.x]); //~ error
  data[threadIdx.x] += 1;
}

__global__ void in_assembly(int *data) {
  if (threadIdx.x < 100)
    asm volatile("bar.sync 0;"); //~ error
  data[threadIdx.x] += 1;
}

__global__ void for_two_warps(int *data) {
  if (threadIdx.x < 64)
    asm volatile("bar.sync 1, 64;");
  data[threadIdx.x] += 1;
}

__global__ void returned(int *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  __syncthreads(); //~ note: may return before this barrier
  data[i] = 1;
}

__global__ void same_across_the_block(int *data, const int *flags, int n) {
  __shared__ int go;
  if (blockIdx.x % 2)
    __syncthreads();
  if (n > 4)
    __syncthreads();
  if (flags[blockIdx.x])
    __syncthreads();
  if (threadIdx.x < 256)
    __syncthreads();
  if (threadIdx.x == 0)
    go = flags[0];
  __syncthreads();
  if (go)
    __syncthreads();
  for (int k = 0; k < n; ++k)
    __syncthreads();
  while (__syncthreads_or(data[threadIdx.x] > 0))
    data[threadIdx.x] -= 1;
  // The block's own number, by way of the thread's.
  if ((blockIdx.x * 256 + threadIdx.x) / 256 < n)
    __syncthreads();
  data[threadIdx.x] = 1;
}

__global__ void after_the_join(int *data) {
  for (int k = 0; k < data[threadIdx.x]; ++k)
    if (data[k] == 7)
      break;
  __syncthreads();
  if (threadIdx.x % 2)
    data[threadIdx.x] = 1;
  __syncthreads();
}

__global__ void mask_too_wide(int *data) {
  int x = data[threadIdx.x];
  if (threadIdx.x % 32 < 16)
    x += __shfl_down_sync(0xffffffff, x, 8); //~ error: the mask of this call names lanes that do not reach it
  data[threadIdx.x] = x;
}

__global__ void warp_barrier(int *data) {
  if (threadIdx.x % 2)
    __syncwarp(); //~ error //~ help: `__ballot_sync`
  data[threadIdx.x] = 1;
}

__global__ void masks_that_fit(int *data, int n) {
  int x = data[threadIdx.x];
  if (threadIdx.x % 32 < 16)
    x += __shfl_down_sync(0xffff, x, 8);
  if (threadIdx.x < 32)
    x += __shfl_down_sync(0xffffffff, x, 16);
  unsigned inside = __ballot_sync(0xffffffff, threadIdx.x < n);
  if (threadIdx.x < n)
    x += __shfl_down_sync(inside, x, 1);
  if (x > 0)
    x += __any_sync(__activemask(), x > 5);
  auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
  if (threadIdx.x / 8 % 2)
    x += tile.shfl(x, 0);
  data[threadIdx.x] = x;
}
