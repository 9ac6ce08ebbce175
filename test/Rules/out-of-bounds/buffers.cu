// The host code shows the sizes.
// RUN: %expect --rule out-of-bounds %s

__global__ void unguarded(float *data) {
  data[blockIdx.x * blockDim.x + threadIdx.x] = 0;
  //~ error: past the end of `data`
  //~ detail: the host allocates 4000 bytes
}

__global__ void guarded(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    data[i] = 0;
}

__global__ void off_by_one(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    data[i] = 0; //~ error
}

__global__ void size_unknown(float *data) { data[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

__global__ void size_in_elements(float *data) {
  extern __shared__ float d[];
  d[threadIdx.x] = data[threadIdx.x]; //~ error
  __syncthreads();
  data[threadIdx.x] = d[threadIdx.x ^ 1];
}

void run(float *given) {
  const int n = 1000;
  float *data;
  cudaMalloc(&data, n * sizeof(float));
  unguarded<<<4, 256>>>(data);
  guarded<<<4, 256>>>(data, n);
  off_by_one<<<4, 256>>>(data, n);
  size_unknown<<<4, 256>>>(given);
  size_in_elements<<<1, 256, 256>>>(given); //~ marked: the launch gives 256 bytes
}
