// RUN: %expect --rule divergent-constant-read %s --block 256

__constant float fixed[8] = {1, 2, 3, 5, 8, 13, 21, 34};

__kernel void by_item(__global float *data, __constant float *table) {
  data[get_global_id(0)] *= table[get_local_id(0)];
  //~ warning: 32 different addresses of constant `table` //~ help: __local memory
}

__kernel void program_scope(__global float *data) {
  data[get_global_id(0)] *= fixed[get_local_id(0) % 8]; //~ note: 8 different addresses
}

__kernel void filter(__global float *data, __constant float *taps, int n) {
  for (int k = 0; k < n; ++k)
    data[get_global_id(0)] *= taps[k]; //~ constant load 1/1
}

__kernel void in_global(__global float *data, __global const float *table) {
  data[get_global_id(0)] *= table[get_local_id(0)]; //~ global load table 4/4
}
