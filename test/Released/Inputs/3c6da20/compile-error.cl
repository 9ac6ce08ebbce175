__kernel void clear(__global float *data) {
  data[get_group_id(0) * TILE + get_local_id(0)] = 0;
}
