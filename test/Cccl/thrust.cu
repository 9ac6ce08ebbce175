// Host code that uses Thrust has no errors, so the launch is read with its arguments.
// RUN: %expect %s --headers builtin
// RUN: warplint --headers builtin --notes %s | FileCheck %s --implicit-check-not=host-code
// CHECK: 1 kernel
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

__global__ void square(thrust::complex<float> *z) { z[threadIdx.x] *= z[threadIdx.x]; }
  //~ kernel ok block=96

void run() {
  thrust::device_vector<thrust::complex<float>> z(96);
  thrust::device_vector<int> keys(96);
  thrust::sort(keys.begin(), keys.end());
  square<<<1, 96>>>(thrust::raw_pointer_cast(z.data()));
}
