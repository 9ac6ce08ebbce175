// branches.cu in OpenCL.
// RUN: %expect %s

// warplint: block=256
__kernel void kinds(__global int *a, __global int *b, __global int *c, __global int *d, int n) {
  int id = get_local_id(0);
  int i = get_global_id(0);
  if (id % 2) //~ branch divergent thread-dependent
    a[i] = 1;
  if (id / 32 == 3) //~ branch uniform thread-dependent
    b[i] = 2;
  if (get_group_id(0) % 2) //~ branch uniform thread-independent
    c[i] = 3;
  if (i < n) //~ branch boundary thread-dependent
    d[i] = 4;
}

// warplint: block=32x8,8x8
__kernel void rows(__global int *out) {
  if (get_local_id(1) % 2)
    //~ branch block=32x8 uniform thread-dependent
    //~ branch block=8x8 divergent thread-dependent
    out[get_local_id(1) * get_local_size(0) + get_local_id(0)] = 1;
}

__kernel void add(__global float *c, __global const float *a, __global const float *b, int n) {
  //~ kernel ok block=256 assumed
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    //~ branch boundary //~ no note
    c[i] = a[i] + b[i];
  //~ global load a 4/4 assumed //~ global load b 4/4 assumed //~ global store c 4/4 assumed
  //~ no note
}
