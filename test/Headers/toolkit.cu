// With the toolkit's headers, its libraries and the other tests' programs parse.
// REQUIRES: nvcc
// RUN: %toolkit %ir %s | FileCheck %s
// RUN: %toolkit -fsyntax-only %S/math.cu %S/memory.cu %S/program.cu %S/warps.cu
// RUN: %toolkit -fsyntax-only -DWIDE_ONLY %S/recent.cu
#include <cub/block/block_reduce.cuh>

static_assert(__CUDACC_VER_MAJOR__ >= 12, "");
static_assert(__CUDACC__ == 1, "");

// CHECK-LABEL: define {{.*}} @sum
// CHECK: shfl.sync
// CHECK: st.global.cs
extern "C" __global__ void sum(float *f) {
  typedef cub::BlockReduce<float, 128> Reduce;
  __shared__ Reduce::TempStorage scratch;
  __stcs(f, Reduce(scratch).Sum(f[threadIdx.x]));
}

int host(int n) { return min(n, 4); }
