// REQUIRES: libclc
// RUN: %expect %s --arch gfx90a,gfx1030
// RUN: warplint --fail-on never --format json --arch gfx90a %s | FileCheck %s
// With no libclc, the counts are unknown and not too low.
// RUN: env WARPLINT_LIBCLC=%t.missing warplint --fail-on never --arch gfx90a %s | FileCheck %s --check-prefix=NONE
// NONE: its registers are not known: libclc at {{.*}} cannot be used

// CHECK: "name": "flip"
// CHECK: "source": "backend"
// CHECK: "static_shared_bytes": 4096
__attribute__((reqd_work_group_size(32, 8, 1))) kernel void flip(global float *data) {
  local float tile[32][32];
  int x = get_local_id(0), y = get_local_id(1);
  for (int row = y; row < 32; row += 8)
    tile[row][x] = exp(data[row * 32 + x]);
  barrier(CLK_LOCAL_MEM_FENCE);
  data[y * 32 + x] = tile[x][y];
  //~ warning bank-conflict kernels=2: 32-way ... (on gfx90a, gfx1030)
}

// CHECK: "name": "half_empty"
__attribute__((reqd_work_group_size(32, 1, 1))) kernel void half_empty(global float *data) {
  //~ warning partial-warp kernels=1: (on gfx90a)
  data[get_global_id(0)] = 0;
}

// CHECK: "name": "heavy"
// CHECK: "spill_store_bytes": {{[1-9]}}
__attribute__((reqd_work_group_size(1024, 1, 1))) kernel void heavy(global float *data, int rows) {
  //~ warning register-spill
  float sum[280] = {0};
  for (int r = 0; r < rows; ++r)
#pragma unroll
    for (int c = 0; c < 280; ++c)
      sum[c] += data[(r * 280 + c) * 1024 + get_local_id(0)];
#pragma unroll
  for (int c = 0; c < 280; ++c)
    data[c * 1024 + get_local_id(0)] = sum[c];
}
