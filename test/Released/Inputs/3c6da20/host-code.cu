#include "timer.h"

__global__ void clear(float *data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void launch(float *data) {
  Timer timer;
  clear<<<64, 256>>>(data);
}
