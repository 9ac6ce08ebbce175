// A project that asks for C++14 was written for an older CCCL. Ours needs C++17.
// RUN: %expect %s --headers builtin -- -std=c++14
// RUN: warplint --headers builtin --notes %s -- -std=c++14 | FileCheck %s
// CHECK: note[compile-flags]: read as C++17
#include <cuda/std/limits>

__global__ void fill(int *out) { out[threadIdx.x] = cuda::std::numeric_limits<int>::max(); } //~ kernel ok
