// An unknown stride warns only if the code shows that it spans a row.
// RUN: %expect --rule uncoalesced-access %s --block 256

#define ID (blockIdx.x * 256 + threadIdx.x)

__global__ void loop_bound(float *y, const float *a, int incx) {
  float sum = 0;
  for (int k = 0; k < incx; ++k)
    sum += a[ID * incx + k]; //~ warning
  y[ID] = sum;
}

__global__ void guard(float *y, const float *a, int n, int column) {
  if (ID < n)
    y[ID] = a[ID * n + column]; //~ warning
}

__global__ void has_column(float *y, int pitch) {
  y[threadIdx.x * pitch + blockIdx.x] = 0; //~ warning
}

__global__ void free_stride(float *y, int n, int width) {
  if (ID < n)
    y[ID * width] = 0; //~ note //~ detail: the caller may make it small
}

__global__ void shifted(float *y, const float *a, int level) {
  y[ID] = a[ID << level]; //~ note
}

__global__ void window(float *y, const float *a, int step, int size) {
  float sum = 0;
  for (int k = 0; k < size; ++k)
    sum += a[ID * step + k]; //~ note
  y[ID] = sum;
}

__global__ void small_buffer(float *y, const float *a, int chunk) {
  float sum = 0;
  for (int k = 0; k < chunk; ++k)
    sum += a[ID * chunk + k]; //~ note
  y[ID] = sum;
}

void run(float *y, int chunk) {
  float *a;
  cudaMalloc(&a, 2 * 4096 * 256 * sizeof(float));
  small_buffer<<<4096, 256>>>(y, a, chunk);
}
