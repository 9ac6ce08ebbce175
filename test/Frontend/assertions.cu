// An assertion that is compiled out is not taken for a statement that an error
// has dropped.
// RUN: %expect --figures %s -DNDEBUG

#include <assert.h>

__global__ void asserted(float *p) { p[threadIdx.x] = 0; } //~ kernel launch-site block=64
__global__ void changed(float *p) { p[threadIdx.x] = 0; }  //~ kernel assumed

void run(float *p) {
  int threads = 32, others = 32;
  threads *= 2;
  assert(threads % 32 == 0);
  Missing tuner(others);
  asserted<<<1, threads>>>(p);
  changed<<<1, others>>>(p);
}
