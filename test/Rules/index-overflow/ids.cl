// RUN: %expect --rule index-overflow %s --block 64

__kernel void plain(__global float *out) { out[get_global_id(0)] = 0; }

__kernel void rows(__global float *out, int width) {
  int row = get_global_id(0);
  long start = row * width; //~ warning
  out[start] = 0;
}
