// RUN: %expect --rule warp-size-assumption %s --block 256

template <int Lanes> __device__ float sum(float x) {
  for (int d = Lanes / 2; d; d /= 2)
    x += __shfl_xor_sync(~0u, x, d); //~ warning kernels=1: beyond a warp of 32 lanes
  return x;
}
__global__ void written_for_64(float *p) { p[threadIdx.x] = sum<64>(p[threadIdx.x]); }
__global__ void written_for_32(float *p) { p[threadIdx.x] = sum<32>(p[threadIdx.x]); }
