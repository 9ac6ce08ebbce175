// Measures the constants of the time model on the GPU at hand.
//
//   nvcc -O3 -arch=native rates.cu -o rates && ./rates
//
// docs/time.md lists the results for an H100.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

/// The median of 7 runs, in microseconds.
template <typename Launch> double timeOf(Launch Run) {
  cudaEvent_t Start, Stop;
  cudaEventCreate(&Start);
  cudaEventCreate(&Stop);
  float Times[8];
  for (float &Each : Times) {
    cudaEventRecord(Start);
    Run();
    cudaEventRecord(Stop);
    if (cudaEventSynchronize(Stop) || cudaGetLastError())
      exit(fprintf(stderr, "a launch failed\n") != 0);
    cudaEventElapsedTime(&Each, Start, Stop);
  }
  std::sort(Times + 1, Times + 8);
  return Times[4] * 1000;
}

__device__ size_t threadId() { return blockIdx.x * size_t{blockDim.x} + threadIdx.x; }

__device__ float first(float Value) { return Value; }
__device__ float first(float4 Value) { return Value.x; }

__global__ void nothing() {}

/// Reads `Count` elements `Stride` apart, in a ring of `Mask + 1`, past the L1 cache.
template <typename T> __global__ void readRing(T *Data, size_t Mask, int Stride, int Count) {
  float Sum = 0;
  for (int I = 0; I < Count; ++I)
    Sum += first(__ldcg(Data + (((blockIdx.x * size_t(Count) + I) * 256 + threadIdx.x) * Stride & Mask)));
  if (Sum == 1)
    *Data = T{};
}

template <typename T> __global__ void writeRing(T *Data, size_t Mask, int Stride, int Count) {
  for (int I = 0; I < Count; ++I)
    Data[((blockIdx.x * size_t(Count) + I) * 256 + threadIdx.x) * Stride & Mask] = T{};
}

/// Every warp reads the same few lines, which stay in the L1 cache.
__global__ void readCached(float *Data, int Stride, int Count) {
  float Sum = 0;
  const float *Own = Data + threadIdx.x % 32 * Stride;
  for (int I = 0; I < Count; ++I)
    Sum += __ldca(Own + I % 8 * 4096);
  if (Sum == 1)
    *Data = Sum;
}

/// One chain of dependent loads for each warp.
__global__ void chase(int *Data, size_t Step, size_t Mask, int Count) {
  size_t At = threadId();
  for (int I = 0; I < Count; ++I)
    At = (At + Step + Data[At]) & Mask;
  if (At == ~size_t{0})
    *Data = 1;
}

__global__ void chaseShared(int *Data, int Count) {
  __shared__ int Next[32];
  int At = Next[threadIdx.x] = threadIdx.x + *Data;
  __syncwarp();
  for (int I = 0; I < Count; ++I)
    At = Next[At];
  Data[At + 1] = 0;
}

__global__ void chain(float *Data, int Count) {
  float X = *Data;
  for (int I = 0; I < Count; ++I)
    X = X * X + 0.1f;
  Data[1] = X * 0;
}

__global__ void meet(int Count) {
  for (int I = 0; I < Count; ++I)
    __syncthreads();
}

template <typename T> __global__ void update(T *Data, unsigned Mask, int Stride) {
  atomicAdd(Data + (threadId() * Stride & Mask), T(threadIdx.x));
}

__constant__ float Table[256];
__global__ void readConstant(float *Data, int Count) {
  float Sum = 0;
  for (int I = 0; I < Count; ++I)
    Sum += Table[(I * 32 + threadIdx.x) % 256];
  if (Sum == 1)
    *Data = Sum;
}

int main() {
  cudaDeviceProp Card;
  int Kilohertz = 0;
  cudaGetDeviceProperties(&Card, 0);
  cudaDeviceGetAttribute(&Kilohertz, cudaDevAttrClockRate, 0);
  const double Megahertz = Kilohertz / 1e3;
  const int SMs = Card.multiProcessorCount;
  printf("%s: %d SMs, %.0f MHz, L2 %d MiB\n", Card.name, SMs, Megahertz, Card.l2CacheSize >> 20);
  constexpr size_t Large = size_t{1} << 31, Small = size_t{1} << 23;
  void *Data;
  cudaMalloc(&Data, Large);
  cudaMemset(Data, 0, Large);

  const double Empty = timeOf([] { nothing<<<1, 32>>>(); });
  const auto Net = [&](auto Run) { return timeOf(Run) - Empty; };
  printf("an empty kernel: %.1f us\n", Empty);
  for (int Threads : {32, 256, 1024})
    printf("starting a block of %d: %.0f cycles of an SM\n", Threads,
           Net([&] { nothing<<<1 << 20, Threads>>>(); }) * Megahertz * SMs / (1 << 20));

  constexpr int Blocks = 8192, Count = 32;
  constexpr double Lanes = 256.0 * Blocks * Count;
  for (size_t Bytes : {Large, Small}) {
    const char *Level = Bytes == Large ? "DRAM" : "L2";
    printf("%s, dense: reads %.0f GB/s, writes %.0f GB/s\n", Level,
           16e-3 * Lanes / Net([&] { readRing<<<Blocks, 256>>>((float4 *)Data, Bytes / 16 - 1, 1, Count); }),
           16e-3 * Lanes / Net([&] { writeRing<<<Blocks, 256>>>((float4 *)Data, Bytes / 16 - 1, 1, Count); }));
    for (int Stride : {1, 2, 4, 8, 16, 32, 33})
      printf("%s, floats %d apart: %.1f ps a lane to read, %.1f ps to write\n", Level, Stride,
             1e6 / Lanes * Net([&] { readRing<<<Blocks, 256>>>((float *)Data, Bytes / 4 - 1, Stride, Count); }),
             1e6 / Lanes * Net([&] { writeRing<<<Blocks, 256>>>((float *)Data, Bytes / 4 - 1, Stride, Count); }));
  }
  for (int Stride : {0, 1, 2, 3, 8, 9, 32, 33, 40, 65})
    printf("L1, floats %d apart: %.1f cycles a request\n", Stride,
           Net([&] { readCached<<<SMs * 8, 256>>>((float *)Data, Stride, 2048); }) * Megahertz / (64 * 2048));

  printf("latency with 16 warps on each SM: DRAM %.0f cycles\n",
         Net([&] { chase<<<16 * SMs, 32>>>((int *)Data, 32 * 16 * SMs, Large / 4 - 1, 4096); }) * Megahertz / 4096);
  const auto Cycles = [&](auto Run) { return Net(Run) * Megahertz / 8192; };
  printf("latency: L2 %.0f cycles, L1 %.0f, shared %.0f, arithmetic %.1f, barrier %.0f\n",
         Cycles([&] { chase<<<1, 32>>>((int *)Data, 32, Small / 4 - 1, 8192); }),
         Cycles([&] { chase<<<1, 32>>>((int *)Data, 32, 1023, 8192); }),
         Cycles([&] { chaseShared<<<1, 32>>>((int *)Data, 8192); }),
         Cycles([&] { chain<<<1, 32>>>((float *)Data, 8192); }), Cycles([&] { meet<<<1, 256>>>(8192); }));
  printf("constant memory: %.1f cycles an address\n",
         Net([&] { readConstant<<<SMs * 8, 256>>>((float *)Data, 64); }) * Megahertz / (64 * 64 * 32));

  for (unsigned Words : {1, 8, 32, 256, 4096, 1 << 20})
    for (int Stride : {1, 8}) {
      const auto PerWarp = [&](auto *Typed) {
        return 1e3 / (Blocks * 8) * Net([&] { update<<<Blocks, 256>>>(Typed, Words * Stride - 1, Stride); });
      };
      printf("atomics on %u elements %d apart: %.2f ns a warp for int, %.2f for float, %.2f for double\n", Words,
             Stride, PerWarp((int *)Data), PerWarp((float *)Data), PerWarp((double *)Data));
    }
}
