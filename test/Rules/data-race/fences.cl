// RUN: %expect --rule data-race %s --block 256

__kernel void no_barrier(__global int *out, __global const int *in) {
  __local int s[256];
  int t = get_local_id(0), g = get_global_id(0);
  s[t] = in[g];
  if (t > 0)
    out[g] = s[t] - s[t - 1];
  //~ error: work-items race
  //~ help: `barrier(CLK_LOCAL_MEM_FENCE)`
}

__kernel void wrong_fence(__global int *out, __global const int *in) {
  __local int s[256];
  int t = get_local_id(0);
  s[t] = in[t];
  barrier(CLK_GLOBAL_MEM_FENCE); //~ marked: does not order `__local` memory
  out[t] = s[255 - t];           //~ warning
}

__kernel void global_needs_its_own(__global int *data, __global int *out) {
  int t = get_local_id(0);
  data[t] = t;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[t] = data[255 - t]; //~ warning
}

__kernel void both_fences(__global int *data, __global int *out) {
  __local int s[256];
  int t = get_local_id(0);
  s[t] = data[t] = t;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  out[t] = s[255 - t] + data[255 - t];
}
