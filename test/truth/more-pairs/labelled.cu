// Kernels of ../more-kernels whose labels the time model disputes, at sizes that fill the card.
#include "../pairs/timing.h"

#include <cuda_fp16.h>

template <int Pitch> __device__ void fragments(float *out, const half *in) {
  __shared__ __align__(128) half tile[64 * Pitch];
  auto at = [&](int row, int column) { return unsigned(__cvta_generic_to_shared(tile + row * Pitch + column * 8)); };
  for (int chunk = threadIdx.x; chunk < 64 * 8; chunk += 128)
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(at(chunk / 8, chunk % 8)), "l"(in + blockIdx.x * 4096 + chunk * 8));
  asm volatile("cp.async.wait_all;");
  __syncthreads();
  int lane = threadIdx.x & 31, row = threadIdx.x / 32 * 16 + lane % 16;
  float c[4] = {};
  for (int k = 0; k < 4; ++k) {
    unsigned a[4];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];" : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "r"(at(row, 2 * k + lane / 16)));
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%4,%5}, {%0,%1,%2,%3};" : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]));
  }
  float *corner = out + (blockIdx.x * 64 + threadIdx.x / 32 * 16 + lane / 4) * 64 + lane % 4 * 2;
  *(float2 *)corner = make_float2(c[0], c[1]);
  *(float2 *)(corner + 8 * 64) = make_float2(c[2], c[3]);
}
__global__ void fragments_before(float *out, const half *in) { fragments<64>(out, in); }
__global__ void fragments_after(float *out, const half *in) { fragments<72>(out, in); }

template <int Pitch> __device__ void row_sums(float *out, const float *in) {
  __shared__ float table[32][Pitch];
  for (int i = threadIdx.x; i < 32 * 256; i += blockDim.x) table[i / 256][i % 256] = in[i];
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < 256; ++j) sum += __expf(table[threadIdx.x][j]) * j;
  out[blockIdx.x * 32 + threadIdx.x] = sum;
}
__global__ void row_sums_before(float *out, const float *in) { row_sums<256>(out, in); }
__global__ void row_sums_after(float *out, const float *in) { row_sums<260>(out, in); }

template <bool Padded> __device__ void haar(double *details, const double *signal) {
  __shared__ double level[544];
  auto at = [](unsigned i) { return Padded ? i + i / 16 : i; };
  int t = threadIdx.x;
  level[at(t)] = signal[blockIdx.x * 512 + t];
  level[at(t + 256)] = signal[blockIdx.x * 512 + t + 256];
  for (int count = 256, gap = 1; count > 0; count /= 2, gap *= 2) {
    __syncthreads();
    if (t < count) {
      double left = level[at(2 * t * gap)], right = level[at((2 * t + 1) * gap)];
      details[blockIdx.x * 512 + count + t] = left - right;
      level[at(2 * t * gap)] = left + right;
    }
  }
}
__global__ void haar_before(double *details, const double *signal) { haar<false>(details, signal); }
__global__ void haar_after(double *details, const double *signal) { haar<true>(details, signal); }

__global__ void real_parts_before(float2 *pairs, const double2 *factors) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  pairs[i].x *= factors[i].x;
}
__global__ void real_parts_after(float *reals, const double *factors) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  reals[i] *= factors[i];
}

int main() {
  float *a = random_buffer(), *c = random_buffer();
  TIME(fragments_before, <<<32768, 128>>>(c, (half *)a));
  TIME(fragments_after, <<<32768, 128>>>(c, (half *)a));
  TIME(row_sums_before, <<<8192, 32>>>(c, a));
  TIME(row_sums_after, <<<8192, 32>>>(c, a));
  TIME(haar_before, <<<65536, 256>>>((double *)c, (double *)a));
  TIME(haar_after, <<<65536, 256>>>((double *)c, (double *)a));
  TIME(real_parts_before, <<<131072, 256>>>((float2 *)c, (double2 *)a));
  TIME(real_parts_after, <<<131072, 256>>>(c, (double *)a));
}
