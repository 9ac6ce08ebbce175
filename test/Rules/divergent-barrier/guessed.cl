// No launch is stated for most of these, and a guess raises no error.
// RUN: %expect --rule divergent-barrier %s

// The local ID of the other dimensions is never read, so they are 1 deep.
__kernel void a_row_for_each_group(__global float *v, __global const float *weights) {
  __local float row[64];
  int x = get_local_id(0), y = get_global_id(1);
  if (get_global_id(2) >= weights[0])
    return;
  if (weights[y] > 0) {
    row[x] = v[y * 64 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    v[y * 64 + x] = row[63 - x];
  }
}

__kernel void only_in_a_large_group(__global float *v) {
  if (get_local_id(0) < 64)
    barrier(CLK_LOCAL_MEM_FENCE); //~ warning
  v[get_global_id(0)] = 1;
}

__kernel void in_any_group(__global float *v) {
  if (get_local_id(0) == 0)
    barrier(CLK_LOCAL_MEM_FENCE); //~ error
  v[get_global_id(0)] = 1;
}

__kernel void bound_of_the_grid(__global float *v, int n) {
  if (get_global_id(0) < n) {
    barrier(CLK_LOCAL_MEM_FENCE); //~ warning: may not reach
    v[get_global_id(0)] = 1;
  }
}

__attribute__((reqd_work_group_size(64, 1, 1)))
__kernel void sub_groups(__global float *v) {
  if (get_sub_group_id() == 0)
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (get_sub_group_local_id() < 5)
    sub_group_barrier(CLK_LOCAL_MEM_FENCE); //~ error: some work-items of the sub-group
  v[get_global_id(0)] = 1;
}

__attribute__((reqd_work_group_size(64, 1, 1)))
__kernel void copies(__global float *v) {
  __local float staged[128];
  event_t done = async_work_group_copy(staged, v, 64, 0);
  if (get_local_id(0) == 0)
    done = async_work_group_copy(staged + 64, v + 64, 64, done); //~ error
  wait_group_events(1, &done);
  v[get_global_id(0)] = staged[get_local_id(0) * 2];
}
