// RUN: %expect --rule divergent-barrier %s --block 256

__kernel void in_a_branch(__global int *data) {
  if (get_local_id(0) < 100)
    barrier(CLK_LOCAL_MEM_FENCE); //~ error: some work-items of the work-group do not reach
  data[get_global_id(0)] = 1;
}

// Only a note in CUDA.
__kernel void returned(__global int *data, int n) {
  if (get_global_id(0) >= n)
    return;
  barrier(CLK_LOCAL_MEM_FENCE); //~ warning: may return before //~ detail: OpenCL leaves this undefined
  data[get_global_id(0)] = 1;
}

__kernel void counts_differ(__global int *data) {
  for (int k = get_local_id(0); k < 300; k += 256)
    work_group_barrier(CLK_GLOBAL_MEM_FENCE); //~ error
  data[get_global_id(0)] = 1;
}

__kernel void data_break(__global int *data) {
  for (int k = 0; k < 100; ++k) {
    if (data[get_global_id(0)] < k) //~ marked: data that each work-item loads for itself
      break;
    barrier(CLK_LOCAL_MEM_FENCE); //~ error
  }
}

__kernel void collective(__global int *data) {
  if (get_local_id(0) < 100)
    data[0] = work_group_reduce_add(data[get_global_id(0)]); //~ error
}

__kernel void same_across_the_group(__global int *data, __global const int *lengths, int n) {
  if (get_group_id(0) >= n)
    return;
  for (int k = 0; k < lengths[get_group_id(0)]; ++k)
    barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) % 2)
    mem_fence(CLK_GLOBAL_MEM_FENCE);
  if (get_global_id(0) < n)
    data[get_global_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
}
