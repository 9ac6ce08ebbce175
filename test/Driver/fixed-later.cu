// A `switch` or `if` fixes what was computed from the value that it tests.
// RUN: %json %s | %brief | FileCheck %s --implicit-check-not=kernel

#include <math.h>

#define KERNEL(name) __global__ void name(float *p) { p[threadIdx.x] = 0; }

// CHECK: kernel rows<64> sm_80 ok 64x1x1 launch-site
// CHECK: kernel rows<256> sm_80 ok 256x1x1 launch-site
template <int N> KERNEL(rows)
void by_switch(float *p, int tokens, int hidden) {
  dim3 block(hidden / 4);
  switch (hidden) {
  case 256: rows<64><<<tokens, block>>>(p); break;
  case 1024: rows<256><<<tokens, block>>>(p); break;
  }
}

// CHECK: kernel rounded sm_80 ok 128x2x1 launch-site grid=4x1x1 static=0 dynamic=400
KERNEL(rounded)
void by_if(float *p, long width, int rows) {
  int threads = (width + 31) / 32 * 32, blocks = ceil(width / 32.0);
  size_t bytes = width * sizeof(float);
  dim3 block(threads, max(rows, 2));
  if (width == 100 && rows == 1)
    rounded<<<blocks, block, bytes>>>(p);
}

// Tests that were open when they were made are settled too.
// CHECK: kernel capped<256> sm_80 ok 64x1x1 launch-site
// CHECK: kernel capped<254> sm_80 ok 254x1x1 launch-site
// CHECK: kernel capped<8192> sm_80 ok 512x1x1 launch-site
template <int N> KERNEL(capped)
void by_earlier_test(float *p, int n) {
  int threads = min(n % 4 == 0 ? n / 4 : n, 512);
  switch (n) {
  case 256: capped<256><<<1, threads>>>(p); break;
  case 254: capped<254><<<1, threads>>>(p); break;
  case 8192: capped<8192><<<1, threads>>>(p); break;
  }
}

// CHECK: kernel other_case sm_80 ok 256x1x1 assumed
KERNEL(other_case)
// CHECK: kernel other_operand sm_80 ok 256x1x1 assumed
KERNEL(other_operand)
// CHECK: kernel quotient sm_80 ok 256x1x1 assumed
KERNEL(quotient)
// CHECK: kernel reassigned sm_80 ok 256x1x1 assumed
KERNEL(reassigned)
int next();
void not_fixed(float *p, int n, int m) {
  int quarter = n / 4, both = n / m;
  if (n != 128)
    other_case<<<1, quarter>>>(p);
  if (n == 128)
    other_operand<<<1, both>>>(p);
  if (quarter == 32)
    quotient<<<1, n>>>(p);
  n = next();
  if (n == 128)
    reassigned<<<1, quarter>>>(p);
}
