#include <cub/cub.cuh>

__global__ void lanes(int *out) { out[threadIdx.x] = cub::LaneId(); }
