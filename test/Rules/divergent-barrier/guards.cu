// Ways in which a thread's own value can reach a guard, and values that only look like one.
// RUN: %expect --rule divergent-barrier %s --block 256

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;

__global__ void through_a_flag(float *p) {
  bool wanted = false;
  if (p[threadIdx.x] > 0)
    wanted = true;
  if (wanted) {
    p[threadIdx.x] = 0;
    __syncthreads(); //~ error
  }
  p[threadIdx.x] += 1;
}

__global__ void through_a_count(float *p) {
  int length = 0;
  while (p[threadIdx.x + length] > 0)
    ++length;
  for (int k = 0; k < length; ++k)
    __syncthreads(); //~ error
  p[threadIdx.x] += 1;
}

__global__ void until_done(float *p) {
  for (bool done = false; !done;) {
    __syncthreads(); //~ error
    if ((p[threadIdx.x] /= 2) < 1)
      done = true;
  }
  p[threadIdx.x] += 1;
}

__global__ void remainder(float *p, int n) {
  if (threadIdx.x % n == 0)
    __syncthreads(); //~ error //~ detail: this happens with n =
  p[threadIdx.x] += 1;
}

__global__ void quotient(float *p, int width, int height) {
  if ((blockIdx.x * 256 + threadIdx.x) / width < height)
    __syncthreads(); //~ error //~ detail: this happens with
  p[threadIdx.x] += 1;
}

__global__ void bits(float *p, int mask) {
  if (threadIdx.x & mask)
    __syncthreads(); //~ error
  p[threadIdx.x] += 1;
}

__device__ void guarded(float *p, int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    __syncthreads();
  //~ error kernels=1: do not reach //~ detail: in block (3, 0, 0)
  p[threadIdx.x] += 1;
}

// warplint: grid=4 n=784
__global__ void ragged_grid(float *p, int n) { guarded(p, n); }

// warplint: grid=4 n=768
__global__ void even_grid(float *p, int n) { guarded(p, n); }

__global__ void unknown_bound(float *p, int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    __syncthreads(); //~ warning: may not reach //~ detail: safe if the bound falls between two blocks
  p[threadIdx.x] += 1;
}

// warplint: block=32
__global__ void one_warp(float *p) {
  if (threadIdx.x < 16)
    __syncthreads(); //~ error
  p[threadIdx.x] += 1;
}

__global__ void returns_before_a_loop(float *p, int n, int steps) {
  if (blockIdx.x * 256 + threadIdx.x >= n)
    return;
  float sum = 0;
  for (int k = 0; k < steps; ++k) {
    __syncthreads(); //~ note: may return before
    sum += p[k];
  }
  p[threadIdx.x] = sum;
}

__global__ void shuffle_at_the_edge(float *p, int n) {
  float v = 0;
  if (blockIdx.x * 256 + threadIdx.x < n)
    v = __shfl_down_sync(~0u, p[threadIdx.x], 1); //~ warning: the mask of this call
  __syncthreads();
  p[threadIdx.x] = v;
}

// warplint: grid=4
__global__ void half_of_the_grid(float *p) {
  if (blockIdx.x < 2)
    cg::this_grid().sync(); //~ error: some threads of the grid do not reach
  p[threadIdx.x] += 1;
}

// warplint: grid=4
__global__ void all_of_the_grid(float *p, int steps) {
  for (int k = 0; k < steps; ++k)
    cg::this_grid().sync();
  p[threadIdx.x] += 1;
}

__global__ void a_row_for_each_tile(float *p, const int *starts) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  for (int k = starts[threadIdx.x / 8]; k < starts[threadIdx.x / 8 + 1]; ++k)
    p[threadIdx.x] += tile.shfl_down(p[threadIdx.x], 1);
  p[threadIdx.x] += 1;
}

__global__ void two_rows_for_each_tile(float *p, const int *starts) {
  auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  for (int k = starts[threadIdx.x / 8]; k < starts[threadIdx.x / 8 + 1]; ++k)
    p[threadIdx.x] += tile.shfl_down(p[threadIdx.x], 1); //~ error
  p[threadIdx.x] += 1;
}

template <int First> __device__ int longest(int length) {
  for (int distance = First; distance > 0; distance /= 2)
    length = max(length, __shfl_xor_sync(~0u, length, distance));
  return length;
}

__global__ void whole_butterfly(int *p) {
  for (int k = longest<16>(p[threadIdx.x]); k > 0; --k)
    p[threadIdx.x] += __any_sync(~0u, k == threadIdx.x);
  p[threadIdx.x] += 1;
}

__global__ void half_a_butterfly(int *p) {
  for (int k = longest<8>(p[threadIdx.x]); k > 0; --k)
    p[threadIdx.x] += __any_sync(~0u, k == threadIdx.x); //~ error
  p[threadIdx.x] += 1;
}

// Each warp agrees with itself, but not with the others.
__global__ void butterfly_and_barrier(int *p) {
  for (int k = longest<16>(p[threadIdx.x]); k > 0; --k)
    __syncthreads(); //~ warning
  p[threadIdx.x] += 1;
}

__global__ void until_converged(float *p, int steps) {
  for (int k = 0; k < steps; ++k) {
    float error = p[threadIdx.x] *= 0.5f;
    for (int distance = 16; distance > 0; distance /= 2)
      error += __shfl_xor_sync(~0u, error, distance);
    if (error < 1e-6f)
      break;
  }
  p[threadIdx.x] += 1;
}

__global__ void group_reduction(int *p) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  for (int k = cg::reduce(warp, p[threadIdx.x], cg::greater<int>()); k > 0; --k)
    p[threadIdx.x] += warp.any(k == threadIdx.x);
  p[threadIdx.x] += 1;
}

__device__ int &either(bool first, int &a, int &b) { return first ? a : b; }

// For all we can tell, the lanes that skip the call return.
__global__ void absent_lanes_may_exit(float *p, int n) {
  int own[2] = {(int)threadIdx.x, 0}, mine = threadIdx.x;
  either(threadIdx.x % 2 == 0 || n == mine, mine, own[1]) = 16;
  if (threadIdx.x % 32 == 0) {
    if (mine > (int)blockIdx.x)
      return;
  } else {
    __syncwarp(); //~ warning
  }
  p[threadIdx.x] += 1;
}

// One lane is left in the first block, and two that disagree in the second.
// warplint: grid=2
__global__ void split_in_a_later_block(float *p) {
  if ((blockIdx.x - threadIdx.x) & 32)
    return;
  if ((blockIdx.x + threadIdx.x) % 3 != 2)
    __syncwarp(); //~ error
  p[threadIdx.x] += 1;
}

// Threads store their result and leave for good.
__global__ void store_and_return_in_a_loop(float *p) {
  for (int k = 0; k < 100; ++k) {
    if (threadIdx.x == k) {
      p[threadIdx.x] = k;
      return;
    }
    __syncthreads(); //~ note
  }
}

__global__ void store_and_continue_in_a_loop(float *p) {
  for (int k = 0; k < 100; ++k) {
    if (threadIdx.x == k) {
      p[threadIdx.x] = k;
      continue;
    }
    __syncthreads(); //~ error
  }
}

// No iteration that was run gets to the barrier.
// warplint: grid=2
__global__ void only_in_iterations_left_out(float *p) {
  if (threadIdx.x == 0)
    for (int k = 200000; k != 0; --k)
      if ((int)blockIdx.x > k)
        __syncthreads(); //~ warning
  p[threadIdx.x] = 0;
}

__global__ void work_after_a_loop_with_a_return(float *p, int stop) {
  for (int k = 0; k < threadIdx.x; ++k) {
    __syncthreads(); //~ error
    if (k == 1000 + stop)
      return;
  }
  p[threadIdx.x] = 0;
}

__global__ void store_and_return_in_a_long_loop(float *p, int n) {
  for (int k = 0; k < n; ++k) {
    if (threadIdx.x == k) {
      p[threadIdx.x] = k;
      return;
    }
    __syncthreads(); //~ note
  }
}

// Only some values of `shift` bring a thread this far.
__global__ void behind_lanes_left_out(float *p, int shift) {
  if ((threadIdx.x + shift) % 64 == 0)
    if (threadIdx.x % 64 == 21)
      __syncwarp(); //~ note
  p[threadIdx.x] = 0;
}

// The return parts the threads, and the loop's own test does not.
__global__ void return_in_a_counted_loop(float *p) {
#pragma unroll 1
  for (int k = 0; k < 600; ++k) {
    if (threadIdx.x >= 40)
      return;
    __syncwarp(); //~ note
    p[k] = k;
  }
  p[threadIdx.x] = 0;
}

__global__ void the_other_lanes_work_alone(float *p) {
  if (threadIdx.x < 16)
    __syncwarp(); //~ error
  if (threadIdx.x >= 16)
    p[threadIdx.x] = 0;
}

// The threads that break out come back, but only in the next round of the outer loop.
__global__ void break_after_an_inner_loop(float *p) {
#pragma unroll 1
  for (int round = 0; round < 4; ++round)
#pragma unroll 1
    for (int row = 0; row < 3; ++row) {
#pragma unroll 1
      for (int column = 0; column < 8; ++column)
        __syncthreads(); //~ error
      if (threadIdx.x % 12 == 0)
        break;
    }
  p[threadIdx.x] = 0;
}

__global__ void common_break_after_an_inner_loop(float *p, int last) {
#pragma unroll 1
  for (int round = 0; round < 4; ++round)
#pragma unroll 1
    for (int row = 0; row < 3; ++row) {
#pragma unroll 1
      for (int column = 0; column < 8; ++column)
        __syncthreads();
      if (row == last)
        break;
    }
  p[threadIdx.x] = 0;
}

struct Rows {
  float *data;
  float scale;
  int width;
};

// The witness names the integers, and no pointer or float.
__global__ void width_in_a_struct(Rows rows) {
  if (threadIdx.x % rows.width == 0)
    __syncthreads(); //~ error //~ detail: this happens with rows.width = 3 in block
  rows.data[threadIdx.x] *= rows.scale;
}

__global__ void by_hardware_warp(float *p) {
  unsigned warp;
  asm("mov.u32 %0, %%warpid;" : "=r"(warp));
  if (warp % 2)
    __syncthreads(); //~ warning
  p[threadIdx.x] += 1;
}

__global__ void until_a_deadline(float *p, long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;)
    __syncthreads(); //~ warning
  p[threadIdx.x] += 1;
}

__global__ void after_a_delay(float *p, long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;)
    __syncwarp();
  __syncthreads();
  p[threadIdx.x] += 1;
}

__global__ void on_the_way_out(float *p) {
  for (int k = 0;; ++k)
    if (p[threadIdx.x + k] > 0) {
      __syncthreads(); //~ warning
      break;
    }
  p[threadIdx.x] += 1;
}

__global__ void once_out(float *p) {
  for (int k = 0;; ++k)
    if (p[threadIdx.x + k] > 0)
      break;
  __syncthreads();
  p[threadIdx.x] += 1;
}
