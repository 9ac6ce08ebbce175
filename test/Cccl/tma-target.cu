// With no architecture named, the TMA wrappers move the file to the first one that has them.
// RUN: %expect %s --headers builtin
#include <cuda.h>
#include <cuda/barrier>

namespace tma = cuda::device::experimental;

__global__ void flush(const __grid_constant__ CUtensorMap map) { //~ kernel ok sm_90
  __shared__ alignas(128) float tile[128];
  tile[threadIdx.x] = 0;
  tma::fence_proxy_async_shared_cta();
  __syncthreads();
  if (threadIdx.x == 0) {
    tma::cp_async_bulk_tensor_2d_shared_to_global(&map, 0, 0, tile);
    tma::cp_async_bulk_commit_group();
    tma::cp_async_bulk_wait_group_read<0>();
  }
}

void run(CUtensorMap map) { flush<<<1, 128>>>(map); }
