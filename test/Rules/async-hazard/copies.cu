// RUN: %expect --rule async-hazard %s --block 128

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;

__global__ void never_waits(float *out, const float *in) {
  __shared__ float s[128];
  __pipeline_memcpy_async(&s[threadIdx.x], &in[threadIdx.x], 4); //~ marked: starts a copy
  __pipeline_commit();
  __syncthreads();
  out[threadIdx.x] = s[threadIdx.x]; //~ error: while a copy into it is in flight
}

template <int Pending> __device__ void stream(float *out, const float *in) {
  __shared__ float s[2][128];
  float sum = 0;
  __pipeline_memcpy_async(&s[0][threadIdx.x], &in[threadIdx.x], 4);
  __pipeline_commit();
  for (int i = 0; i < 16; ++i) {
    __pipeline_memcpy_async(&s[(i + 1) % 2][threadIdx.x], &in[(i + 1) * 128 + threadIdx.x], 4);
    __pipeline_commit();
    __pipeline_wait_prior(Pending);
    __syncthreads();
    sum += s[i % 2][127 - threadIdx.x]; //~ error kernels=1
    __syncthreads();
  }
  out[threadIdx.x] = sum;
}
__global__ void waits_for_the_older(float *out, const float *in) { stream<1>(out, in); }

__global__ void group_waits(float *out, const float *in) {
  __shared__ float s[128];
  cg::memcpy_async(cg::this_thread_block(), s, in, sizeof s);
  cg::wait(cg::this_thread_block());
  out[threadIdx.x] = s[127 - threadIdx.x];
}

__global__ void group_only_meets(float *out, const float *in) {
  __shared__ float s[128];
  cg::memcpy_async(cg::this_thread_block(), s, in, sizeof s);
  __syncthreads();
  out[threadIdx.x] = s[127 - threadIdx.x]; //~ error
}

__global__ void pipeline_waits(float *out, const float *in) {
  __shared__ float s[128];
  auto pipe = cuda::make_pipeline();
  pipe.producer_acquire();
  cuda::memcpy_async(&s[threadIdx.x], &in[threadIdx.x], sizeof(float), pipe);
  pipe.producer_commit();
  pipe.consumer_wait();
  out[threadIdx.x] = s[threadIdx.x];
  pipe.consumer_release();
}

__global__ void waits_for_too_few(float *out, const float *in) { stream<2>(out, in); }
