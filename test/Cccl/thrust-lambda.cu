// A lambda runs in Thrust's own kernel, with its block shape.
// RUN: %expect %s
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

void rows(const float *m, float *out, int n) {
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), n,
                     [=] __device__(int r) { //~ kernel ok block=256
                       out[r] = m[r * 1024]; //~ warning uncoalesced-access: `m`
                     });
}
