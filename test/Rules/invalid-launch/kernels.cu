// RUN: %expect --rule invalid-launch %s --arch sm_120

__global__ void plain(int *out) { out[threadIdx.x] = 0; }
__global__ void __launch_bounds__(128) bounded(int *out) { out[threadIdx.x] = 0; }
__global__ void __launch_bounds__(1024, 2) threads(int *out) { out[threadIdx.x] = 0; }
//~ warning: ask for 2048 threads on an SM that holds 1536 //~ help: at most 1 block
__global__ void __launch_bounds__(32, 25) blocks(int *out) { out[threadIdx.x] = 0; }
//~ warning: ask for 25 blocks on an SM that holds 24
__global__ void __launch_bounds__(64, 24) fits(int *out) { out[threadIdx.x] = 0; }

template <int N> __device__ void reverse(int *out) {
  __shared__ int tile[N];
  tile[threadIdx.x] = out[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = tile[N - 1 - threadIdx.x];
}
__global__ void over(int *out) { reverse<12289>(out); }
//~ error: declares 49156 bytes of shared memory, and the limit is 49152 //~ help: make it dynamic
__global__ void under(int *out) { reverse<12288>(out); }

// An estimate never raises an error.
__global__ void heavy(float *out, const float *in, int rows) {
  float sum[128] = {};
  for (int r = 0; r < rows; ++r)
#pragma unroll
    for (int c = 0; c < 128; ++c)
      sum[c] += in[(r * 128 + c) * 1024 + threadIdx.x];
#pragma unroll
  for (int c = 0; c < 128; ++c)
    out[c * 1024 + threadIdx.x] = sum[c];
}

void launch(int *out, float *data, int n) {
  plain<<<1, dim3(64, 32)>>>(out);         //~ error: have 2048 threads, and the limit is 1024
  plain<<<1, dim3(1, 1, 65)>>>(out);       //~ error: 65 threads long in z, and the limit is 64
  plain<<<dim3(1, 65536), 32>>>(out);      //~ error: 65536 blocks long in y
  plain<<<1, 64, 200000>>>(out);           //~ error: needs 200000 bytes of shared memory
  bounded<<<1, 256>>>(out);                //~ error: its launch bounds allow 128
  heavy<<<1, 1024>>>(data, data, n);       //~ warning: `heavy` may not launch //~ help: __launch_bounds__(1024)
  plain<<<dim3(1, 65535), 1024>>>(out);
  plain<<<1, 128, 65536>>>(out);           //~ note: unless the host opts in
  bounded<<<1, 128>>>(out);
  heavy<<<1, 128>>>(data, data, n);
}

// The two caps are never reached together.
__global__ void capped(int *out) { out[threadIdx.x] = 0; }
void fitted(int *out, int x, int z) {
  dim3 block(min(x, 128));
  block.z = min(min(z, 128 / (int)block.x), 64);
  capped<<<1, block>>>(out);
}
