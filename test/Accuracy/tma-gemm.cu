// A GEMM with TMA and wgmma. Its figures were measured on an H100: docs/accuracy.md has them.
// RUN: %expect %s --arch h100
#include <cstdint>
#include <cstdio>
#include <cuda.h>
#include <cuda_fp16.h>

constexpr int M = 1024, N = 1024, K = 512, BM = 64, BN = 32, BK = 64;

__device__ uint32_t shared(const void *p) { return __cvta_generic_to_shared(p); }
// Rows of 128 bytes, swizzled in groups of eight.
__device__ uint64_t describe(const half *p) { return shared(p) >> 4 & 0x3fff | 64ULL << 32 | 1ULL << 62; }

__global__ void __launch_bounds__(128) gemm(const __grid_constant__ CUtensorMap a, //~ kernel ok static=12296 registers=42 blocks=10
                                            const __grid_constant__ CUtensorMap b, float *c) {
  __shared__ alignas(1024) half ta[BM * BK], tb[BN * BK];
  __shared__ uint64_t full;
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1; fence.proxy.async;" ::"r"(shared(&full)));
  float d[16] = {};
#pragma unroll 1
  for (int k = 0; k < K / BK; ++k) {
    __syncthreads();
    if (threadIdx.x == 0) {
      asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared(&full)), "n"(sizeof ta + sizeof tb));
      asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%3, %4}], [%2];"
                   //~ shared store tensor-copy ta bytes=8192 runs=2 exact
                   ::"r"(shared(ta)), "l"(&a), "r"(shared(&full)), "r"(k * BK), "r"(blockIdx.y * BM) : "memory");
      asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%3, %4}], [%2];"
                   //~ shared store tensor-copy tb bytes=4096 runs=2 exact
                   ::"r"(shared(tb)), "l"(&b), "r"(shared(&full)), "r"(k * BK), "r"(blockIdx.x * BN) : "memory");
    }
    asm volatile("{ .reg .pred p; L: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @!p bra L; }" ::"r"(shared(&full)), "r"(k & 1) : "memory");
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int i = 0; i < BK; i += 16)
      asm volatile("wgmma.mma_async.sync.aligned.m64n32k16.f32.f16.f16 {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15}, %16, %17, 1, 1, 1, 0, 0;"
                   //~ matrix-operand ta bytes=2048 runs=32 exact //~ matrix-operand tb bytes=1024 runs=32 exact
                   : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7]),
                     "+f"(d[8]), "+f"(d[9]), "+f"(d[10]), "+f"(d[11]), "+f"(d[12]), "+f"(d[13]), "+f"(d[14]), "+f"(d[15])
                   : "l"(describe(ta + i)), "l"(describe(tb + i)));
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
  }
  const int row = blockIdx.y * BM + threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4;
#pragma unroll
  for (int i = 0; i < 16; i += 2)
    *(float2 *)&c[(row + i % 4 * 4) * N + blockIdx.x * BN + i / 4 * 8 + threadIdx.x % 4 * 2] = make_float2(d[i], d[i + 1]);
    //~ global store 8/8 runs=8 exact
}

static CUtensorMap ones(unsigned rows, unsigned box_rows) {
  half *data;
  cudaMallocManaged(&data, rows * K * sizeof(half));
  for (unsigned i = 0; i < rows * K; ++i)
    data[i] = __float2half(1);
  const cuuint64_t extents[] = {K, rows}, pitches[] = {K * sizeof(half)};
  const cuuint32_t box[] = {BK, box_rows}, steps[] = {1, 1};
  CUtensorMap map;
  cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, data, extents, pitches, box, steps,
                         CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}

int main() {
  float *c;
  cudaMallocManaged(&c, M * N * sizeof(float));
  gemm<<<dim3(N / BN, M / BM), 128>>>(ones(M, BM), ones(N, BN), c);
  cudaDeviceSynchronize();
  printf("%g, which should be %d\n", c[M * N - 1], K);
}
