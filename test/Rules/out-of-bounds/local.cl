// RUN: %expect --rule out-of-bounds %s

// warplint: block=256
__kernel void under(__global int *out, __global const int *in) {
  __local int s[256];
  int t = get_local_id(0), g = get_global_id(0);
  s[t] = in[g];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[g] = s[t] - s[t - 1]; //~ error: before the start
}

// warplint: block=256 shared=512
__kernel void argument_too_small(__global int *out, __local int *s) {
  s[get_local_id(0)] = out[get_global_id(0)]; //~ error
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = s[0];
}

// warplint: block=256 shared=1024
__kernel void argument_fits(__global int *out, __local int *s) {
  s[get_local_id(0)] = out[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = s[0];
}
