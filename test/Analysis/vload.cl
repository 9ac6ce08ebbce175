// vloadN needs only the alignment of one element.
// RUN: %expect --figures %s --block 64

__kernel void off_by_one(__global float4 *out, __global const float *in) {
  out[get_global_id(0)] = vload4(get_global_id(0), in + 1);
  //~ load in width=4 //~ no load in width=16
}

__kernel void perhaps_aligned(__global float4 *out, __global const float *in) {
  out[get_global_id(0)] = vload4(get_global_id(0), in);
  //~ load in width=16 assumed //~ store out width=16 exact
}
