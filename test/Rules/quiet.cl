// Good code triggers no warning from any rule, even with a guessed work-group size.
// RUN: %expect %s

__kernel void bounds_guards(__global float *out, __global const float *in, int width, int height) {
  //~ kernel ok assumed
  int x = get_global_id(0), y = get_global_id(1);
  if (x < width && y < height)
    out[y * width + x] = exp(in[y * width + x]);
}

__kernel void reduction(__global float *out, __global const float *in, __local float *sums) {
  //~ kernel ok assumed
  uint id = get_local_id(0);
  sums[id] = in[get_global_id(0)];
  for (uint s = get_local_size(0) / 2; s > 0; s >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < s)
      sums[id] += sums[id + s];
  }
  if (id == 0)
    out[get_group_id(0)] = sums[0];
}

__kernel void clamped_stencil(__global float *out, __global const float *in, int width, int height) {
  //~ kernel ok assumed
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx)
      sum += in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
  out[y * width + x] = sum / 9;
}

__kernel void three_floats(__global float *out, __global const float *points) { //~ kernel ok
  out[get_global_id(0)] = length(vload3(get_global_id(0), points));
}

__kernel void sparse_rows(__global float *y, __global const float *values, //~ kernel ok
                          __global const int *columns, __global const int *starts,
                          __global const float *x) {
  int row = get_global_id(0);
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; ++k)
    sum += values[k] * x[columns[k]];
  y[row] = sum;
}
