// RUN: %expect --rule double-precision %s --block 256 --arch gfx1100

__kernel void literal(__global float *v, int n) {
  float x = v[get_global_id(0)];
  for (int s = 0; s < n; ++s) {
    x = 0.3 * x * x + 0.1; //~ warning: `0.3`
    x = 0.3f * x * x + 0.1f;
  }
  v[get_global_id(0)] = x;
}
