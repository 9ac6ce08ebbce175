// RUN: %expect --rule small-grid %s --arch h100

__global__ void iterate(float *v, int steps) { //~ kernel ok
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = v[i];
  for (int s = 0; s < steps; ++s)
    x = x * x + 1;
  v[i] = x;
}
__global__ void wave(float *v, int steps) {
  for (int s = 0; s < steps; ++s)
    v[blockIdx.x * 1024 + threadIdx.x] = __sinf(s + threadIdx.x);
}
__global__ void scale(float *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    v[i] *= 2;
}
template <int Tag> __global__ void quiet(float *v, int steps) {
  float x = v[blockIdx.x * blockDim.x + threadIdx.x];
  for (int s = 0; s < steps; ++s)
    x = x * x + 1;
  v[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

void run(float *v, int steps) {
  iterate<<<8, 256>>>(v, 100000); //~ warning: with 8 blocks, `iterate` leaves 124 of 132 SMs idle
  scale<<<132, 64>>>(v, 1 << 24); //~ warning: fills only 3.1% of the GPU
  wave<<<268, 1024>>>(v, 10000);  //~ warning: the last wave of `wave` is only 1.5% full

  // It is over too soon, its length is not known, it fills its waves, and few blocks are enough.
  quiet<0><<<8, 256>>>(v, 100);
  quiet<1><<<8, 256>>>(v, steps);
  quiet<2><<<4224, 256>>>(v, 100000);
  quiet<3><<<132, 1024>>>(v, 100000);
}
