// A ballot has 64 bits on gfx942; kept in 32, the upper lanes are lost.
// RUN: %expect --rule warp-size-assumption %s --arch gfx942

#include <hip/hip_runtime.h>
__global__ void __launch_bounds__(64) rank(const int *keep, int *place) {
  unsigned votes = __ballot(keep[blockIdx.x * 64 + threadIdx.x]); //~ warning
  place[blockIdx.x * 64 + threadIdx.x] = __popc(votes & ((1ull << threadIdx.x) - 1));
}

__global__ void __launch_bounds__(64) rank_fixed(const int *keep, int *place) {
  unsigned long long votes = __ballot(keep[blockIdx.x * 64 + threadIdx.x]);
  place[blockIdx.x * 64 + threadIdx.x] = __popcll(votes & ((1ull << threadIdx.x) - 1));
}
