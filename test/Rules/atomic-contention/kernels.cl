// RUN: %expect --rule atomic-contention %s --block 256

__kernel void every_item(__global int *last) {
  atomic_xchg(last, get_global_id(0));
  //~ warning: 32 lanes ... `last` //~ help: within the work-group in __local memory
}

__kernel void integer(__global int *count) {
  atomic_inc(count); //~ warning
}

__kernel void one_per_group(__global int *total, __global const int *in) {
  __local int sum;
  atomic_add(&sum, in[get_global_id(0)]); //~ shared atomic
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    atomic_add(total, sum); //~ global atomic
}

__kernel void own_slot(__global atomic_int *slots) {
  atomic_fetch_add(&slots[get_global_id(0)], 1); //~ global atomic 4/4
}
