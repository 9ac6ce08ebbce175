// Times a launch: prints the kernel's name and its median over 11 runs, in
// microseconds.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>

static __global__ void fill_random(float *p, size_t n) {
  for (size_t i = blockIdx.x * 256ull + threadIdx.x; i < n;
       i += gridDim.x * 256ull) {
    unsigned h = i * 2654435761u;
    h = (h ^ (h >> 15)) * 2246822519u;
    p[i] = ((h ^ (h >> 13)) >> 8) / 16777216.f;
  }
}

/// 1 GiB of numbers in [0, 1).
inline float *random_buffer() {
  float *p;
  cudaMalloc(&p, 1ull << 30);
  fill_random<<<1024, 256>>>(p, 1ull << 28);
  return p;
}

#define TIME(name, ...)                                                        \
  do {                                                                         \
    float ms[12];                                                              \
    cudaEvent_t start, stop;                                                   \
    cudaEventCreate(&start), cudaEventCreate(&stop);                           \
    for (float &one : ms) {                                                    \
      cudaEventRecord(start);                                                  \
      name __VA_ARGS__;                                                        \
      cudaEventRecord(stop);                                                   \
      if (cudaEventSynchronize(stop) || cudaGetLastError())                    \
        exit(fprintf(stderr, #name " failed\n") != 0);                         \
      cudaEventElapsedTime(&one, start, stop);                                 \
    }                                                                          \
    std::sort(ms + 1, ms + 12);                                                \
    printf(#name ",%.1f\n", ms[6] * 1000);                                     \
  } while (0)
