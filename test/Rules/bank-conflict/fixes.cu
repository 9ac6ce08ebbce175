// Which layout is offered, and how far it is trusted.
// RUN: %expect --rule bank-conflict %s
//
// What --fix leaves is what it called unsafe, or had no edit for.
// RUN: rm -rf %t && mkdir %t && cd %t && sed 's|//.*~.*||' %s > fixed.cu
// RUN: %exits 1 warplint --fix --format compact fixed.cu 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LEFT --implicit-check-not=bank-conflict
// RUN: grep -v '^ *//' fixed.cu | FileCheck %s
// LEFT: applied 9 fixes

#define SIDE 32
#define X threadIdx.x
#define Y threadIdx.y

// CHECK-LABEL: void by_one(
// CHECK: float tile[SIDE][SIDE + 1];
// warplint: block=32x32
__global__ void by_one(float *out) {
  __shared__ float tile[SIDE][SIDE];
  tile[Y][X] = 1;
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y];
  //~ warning
  //~ help safe proven: pad each row by 1 ... from 32-way to no conflicts, for 128 more bytes
}

// Any padding leaves one of the two accesses 2-way.
// CHECK-LABEL: void sixteen(
// CHECK: float tile[16][16];
// CHECK: tile[y][x ^
// CHECK: tile[x][y ^
// warplint: block=16x16
__global__ void sixteen(float *out) {
  __shared__ float tile[16][16];
  int x = X, y = Y;
  tile[y][x] = 1;
  __syncthreads();
  out[y * 16 + x] = tile[x][y];
  //~ warning //~ help safe proven: swizzle ... from 8-way to no conflicts, with no more shared memory
}

// Rows of 33 put an anti-diagonal in one bank.
// CHECK-LABEL: void anti_diagonal(
// CHECK: int cells[33][33 + 1];
// warplint: block=32x4
__global__ void anti_diagonal(int *out) {
  __shared__ int cells[33][33];
  cells[X + 1][0] = 1;
  __syncthreads();
  out[X] = cells[X][32 - X]; //~ warning: 32-way //~ help safe proven
}

// CHECK-LABEL: void expression(
// CHECK: float tile[32][(1 << 5) + 1];
// warplint: block=32x32
__global__ void expression(float *out) {
  __shared__ float tile[32][1 << 5];
  tile[Y][X] = 1;
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y]; //~ warning //~ help safe proven
}

// The array takes all that a block may have, so there is no room to pad.
// CHECK-LABEL: void full(
// CHECK: float tile[384][32];
// CHECK: tile[x][y ^ (x & 31)]
// warplint: block=32x32
__global__ void full(float *out) {
  __shared__ float tile[384][32];
  int x = X, y = Y;
  tile[y][x] = 1;
  __syncthreads();
  out[y * 32 + x] = tile[x][y]; //~ warning //~ help safe proven: swizzle
}

// Four blocks fit an SM exactly, and with padding only three would.
// CHECK-LABEL: void keeps_occupancy(
// CHECK: float tile[320][32];
// warplint: block=32x8
__global__ void keeps_occupancy(float *out) { //~ kernel blocks=4
  __shared__ float tile[320][32];
  int x = X, y = Y;
  tile[y][x] = 1;
  __syncthreads();
  out[y * 32 + x] = tile[x][y]; //~ warning //~ help safe proven: swizzle
}

// CHECK-LABEL: void guessed_shape(
// CHECK: float tile[32][32 + 1];
__global__ void guessed_shape(float *out) {
  __shared__ float tile[32][32];
  tile[Y][X] = 1;
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y]; //~ warning //~ help safe unproven: under the same assumptions
}

// One edit serves both instantiations.
// CHECK-LABEL: void templated(
// CHECK: T tile[Side][Side + 1];
// warplint: block=32x32 instantiate=<float, 32> instantiate=<double, 32>
template <typename T, int Side> __global__ void templated(T *out) {
  __shared__ T tile[Side][Side];
  tile[Y][X] = 1;
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y]; //~ warning kernels=2 //~ help safe proven
}

// Rows that are read as float4 must stay aligned.
// CHECK-LABEL: void wide_rows(
// CHECK: float tile[32][32];
// warplint: block=32x4
__global__ void wide_rows(float4 *out) {
  __shared__ __align__(16) float tile[32][32];
  tile[0][X] = 1;
  __syncthreads();
  out[X] = *(float4 *)&tile[X][0]; // LEFT: fixed.cu:[[@LINE]]:{{.*}}[bank-conflict]
  //~ warning: 8-way //~ help unsafe: pad each row by 4 ... to no conflicts
}

// CHECK-LABEL: void seen_by_sizeof(
// CHECK: float tile[32][32];
// warplint: block=32x32
__global__ void seen_by_sizeof(float *out) {
  __shared__ float tile[32][32];
  tile[Y][X] = sizeof(tile);
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y]; // LEFT: fixed.cu:[[@LINE]]:{{.*}}[bank-conflict]
  //~ warning //~ help unsafe unproven: sees the array's layout
}

// CHECK-LABEL: void seen_by_pointer(
// CHECK: float tile[32][32];
// warplint: block=32x32
__global__ void seen_by_pointer(float *out) {
  __shared__ float tile[32][32];
  float *flat = &tile[0][0];
  flat[Y * 32 + X] = 1;
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y]; // LEFT: fixed.cu:[[@LINE]]:{{.*}}[bank-conflict]
  //~ warning //~ no help safe
}

// An index that runs over the end of its row is a flat pointer too.
// CHECK-LABEL: void seen_by_index(
// CHECK: float tile[32][32];
// warplint: block=32x32
__global__ void seen_by_index(float *out) {
  __shared__ float tile[32][32];
  tile[0][Y * 32 + X] = X;
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y]; // LEFT: fixed.cu:[[@LINE]]:{{.*}}[bank-conflict]
  //~ warning //~ no help safe
}

// Any one thread may be the chosen one, and most of them leave the row.
// CHECK-LABEL: void seen_by_one_thread(
// CHECK: float tile[32][32];
// warplint: block=32x32
__global__ void seen_by_one_thread(float *out, int chosen) {
  __shared__ float tile[32][32];
  tile[Y][X] = 1;
  __syncthreads();
  if (X == chosen)
    out[1024 + Y] = tile[0][2 * X];
  out[Y * 32 + X] = tile[X][Y]; // LEFT: fixed.cu:[[@LINE]]:{{.*}}[bank-conflict]
  //~ warning //~ no help safe
}

// CHECK-LABEL: void one_thread_within_its_row(
// CHECK: float tile[32][32 + 1];
// warplint: block=32x32
__global__ void one_thread_within_its_row(float *out, int chosen) {
  __shared__ float tile[32][32];
  tile[Y][X] = 1;
  __syncthreads();
  if (X / 4 == chosen)
    out[1024 + Y] = tile[0][X];
  out[Y * 32 + X] = tile[X][Y]; //~ warning //~ help safe proven
}

__device__ void fill(float (*rows)[32]) { rows[Y][X] = 1; }

// CHECK-LABEL: void seen_by_callee(
// CHECK: float tile[32][32];
// warplint: block=32x32
__global__ void seen_by_callee(float *out) {
  __shared__ float tile[32][32];
  fill(tile);
  __syncthreads();
  out[Y * 32 + X] = tile[X][Y]; // LEFT: fixed.cu:[[@LINE]]:{{.*}}[bank-conflict]
  //~ warning //~ no help safe
}
