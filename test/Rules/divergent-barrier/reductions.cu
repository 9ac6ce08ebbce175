// Lanes that pool their data agree. If warplint cannot tell, it has no witness for an error.
// RUN: %expect --rule divergent-barrier %s --block 256 --headers builtin

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

#define EACH_STEP for (int step = 16; step > 0; step /= 2)
#define PARTNER(value) __shfl_xor_sync(~0u, value, step)
#define MEET_IF(condition)                                                     \
  if (condition)                                                               \
    p[threadIdx.x] = __shfl_sync(~0u, p[threadIdx.x], 0);                      \
  __syncthreads();                                                             \
  p[threadIdx.x] += 1

__global__ void wide_sum(float *p, const int *in) {
  long long sum = in[threadIdx.x];
  EACH_STEP sum += PARTNER(sum);
  MEET_IF(sum > 4);
}

__global__ void pairs_of_halves(float *p, const __half2 *in) {
  __half2 most = in[threadIdx.x];
  EACH_STEP most = __hmax2(most, PARTNER(most));
  MEET_IF(__low2float(most) > 1);
}

template <bool BreaksTies> __device__ int argmax(float best) {
  int at = threadIdx.x;
  EACH_STEP {
    const float theirs = PARTNER(best);
    const int there = PARTNER(at);
    if (theirs > best || (BreaksTies && theirs == best && there < at)) {
      best = theirs;
      at = there;
    }
  }
  return at;
}
__global__ void first_largest(float *p) { MEET_IF(argmax<true>(p[threadIdx.x]) > 3); }
__global__ void any_largest(float *p) { MEET_IF(argmax<false>(p[threadIdx.x]) > 3); } //~ warning

__global__ void online_softmax(float *p) {
  float most = p[threadIdx.x], sum = 1;
#pragma unroll 1
  EACH_STEP {
    const float theirs = PARTNER(most), both = fmaxf(most, theirs);
    sum = sum * __expf(most - both) + PARTNER(sum) * __expf(theirs - both);
    most = both;
  }
  MEET_IF(sum > 2);
}

__global__ void variance(float *p) {
  float mean = p[threadIdx.x], squares = 0, count = 1;
  EACH_STEP {
    const float gap = PARTNER(mean) - mean, theirs = PARTNER(count);
    squares += PARTNER(squares) + gap * gap * count * theirs / (count + theirs);
    mean += gap * theirs / (count + theirs);
    count += theirs;
  }
  MEET_IF(squares > 1);
}

__global__ void largest_magnitude(float *p) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  MEET_IF(cg::reduce(warp, p[threadIdx.x], [](float a, float b) { return fmaxf(fabsf(a), fabsf(b)); }) > 1);
}

__global__ void all_true(float *p) {
  bool holds = p[threadIdx.x] > 3;
  EACH_STEP holds = PARTNER(holds) && holds;
  MEET_IF(holds);
}

__global__ void count_in_range(float *p, int n) {
  int count = blockIdx.x * 256 + threadIdx.x < n;
  EACH_STEP count += PARTNER(count);
  MEET_IF(count > 1);
}

__global__ void all_match(float *p, const int *in) {
  int same;
  __match_all_sync(~0u, in[threadIdx.x], &same);
  MEET_IF(same);
}

__global__ void narrow_shuffles(float *p) {
  float sum = p[threadIdx.x];
  EACH_STEP sum += __shfl_xor_sync(~0u, sum, step, 16);
  MEET_IF(sum > 1); //~ error
}

__global__ void lopsided(float *p) {
  float sum = p[threadIdx.x];
  EACH_STEP sum = fmaxf(sum, 0) + PARTNER(sum);
  MEET_IF(sum > 1); //~ warning
}

__device__ int rotated_sum(int sum) {
  EACH_STEP sum += __shfl_sync(~0u, sum, (threadIdx.x + step) % 32);
  return sum;
}
__global__ void rotations(float *p, const int *in) {
  MEET_IF(rotated_sum(in[threadIdx.x]) > 1); //~ warning
}
__global__ void own_against_pooled(float *p, const int *in) {
  MEET_IF(rotated_sum(in[threadIdx.x]) > p[threadIdx.x]); //~ error
}

__global__ void through_shared(float *p) {
  __shared__ float slots[256];
  float sum = p[threadIdx.x];
  for (int step = 128; step > 0; step /= 2) {
    slots[threadIdx.x] = sum;
    __syncthreads();
    sum += slots[threadIdx.x ^ step];
    __syncthreads();
  }
  MEET_IF(sum > 1); //~ warning
}

__global__ void copies_of_one_value(float *p, const int *in) {
  __shared__ int slots[256];
  slots[threadIdx.x] = in[blockIdx.x];
  __syncthreads();
  MEET_IF(slots[255 - threadIdx.x] > 1); //~ warning
}

__global__ void own_values_in_shared(float *p, const int *in) {
  __shared__ int slots[256];
  slots[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  MEET_IF(slots[255 - threadIdx.x] > 1); //~ error
}

__global__ void flags_in_shared(float *p, const int *in) {
  __shared__ int slots[256];
  slots[threadIdx.x] = 0;
  if (in[threadIdx.x] > 0)
    slots[threadIdx.x] = 1;
  __syncthreads();
  MEET_IF(slots[255 - threadIdx.x]); //~ error
}

__device__ void while_any_left(float *p, int length) {
  unsigned mask = ~0u;
  for (int k = 0;; ++k) {
    mask = __ballot_sync(mask, k < length);
    if (k >= length)
      break;
    p[threadIdx.x] += __shfl_sync(mask, p[threadIdx.x], __ffs(mask) - 1);
  }
}
__global__ void shrinking_mask(float *p, const int *in) {
  while_any_left(p, in[threadIdx.x]);
  __syncthreads();
  p[threadIdx.x] += 1;
}
__global__ void stale_mask(float *p, const int *in) {
  unsigned mask = ~0u;
  for (int k = 0; k < in[threadIdx.x]; ++k) {
    p[threadIdx.x] += __shfl_sync(mask, p[threadIdx.x], 0); //~ error
    mask = __ballot_sync(mask, 1);
  }
  __syncthreads();
  p[threadIdx.x] += 1;
}

__global__ void own_start_one_length(float *p, const int *in, int n) {
  const int first = in[threadIdx.x];
  for (int k = first; k < first + n; ++k)
    __syncthreads();
  for (const float *at = p + first; at != p + first + n; ++at)
    __syncthreads();
  p[threadIdx.x] += 1;
}
__global__ void own_length(float *p, const int *in) {
  const int first = in[threadIdx.x];
  for (int k = first; k < 2 * first; ++k)
    __syncthreads(); //~ error
  p[threadIdx.x] += 1;
}

__global__ void partner_by_index(float *p) {
  float sum = p[threadIdx.x];
  EACH_STEP sum += __shfl_sync(~0u, sum, (threadIdx.x % 32) ^ step);
  MEET_IF(sum > 1);
}

__global__ void tiles_of_three(float *p, const int *in) {
  const int tile = threadIdx.x % 32 / 3;
  if (tile < 10)
    for (int k = 0; k < in[tile]; ++k)
      __syncwarp(7u << tile * 3); //~ warning
  __syncthreads();
  p[threadIdx.x] += 1;
}

__global__ void rare_value_of_partner(float *p, const int *in) {
  if (__shfl_xor_sync(~0u, in[threadIdx.x], 1) == 77)
    __syncwarp(3u << (threadIdx.x & 30)); //~ error
  __syncthreads();
  p[threadIdx.x] += 1;
}
