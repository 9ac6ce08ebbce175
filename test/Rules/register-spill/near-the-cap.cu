// An estimate is never below the values that must be live, and speaks when it straddles a limit.
// RUN: %expect --rule register-spill %s --arch sm_90
// RUN: %exits 1 warplint %s --arch sm_90 --format compact | FileCheck %s --implicit-check-not=invalid-launch

template <int N> __device__ void stir(float *data, int steps) {
  float state[N];
#pragma unroll
  for (int i = 0; i < N; ++i)
    state[i] = data[i * 512 + threadIdx.x];
#pragma unroll 1
  for (int step = 0; step < steps; ++step)
#pragma unroll
    for (int i = 0; i < N; ++i)
      state[i] = fmaf(state[i], state[(i + 1) % N], state[(i + 3) % N]);
#pragma unroll
  for (int i = 0; i < N; ++i)
    data[i * 512 + threadIdx.x] = state[i];
}

__global__ void __launch_bounds__(256, 2) tight(float *data, int steps) { stir<126>(data, steps); }
//~ warning
__global__ void __launch_bounds__(256) roomy(float *data, int steps) { stir<126>(data, steps); }

__global__ void large(float *data, int steps) { stir<148>(data, steps); }
__global__ void large_in_small_blocks(float *data, int steps) { stir<148>(data, steps); }

void run(float *data, int steps) {
  // CHECK: near-the-cap.cu:[[@LINE+1]]:{{.*}} warning: {{.*}}[invalid-launch]
  large<<<64, 512>>>(data, steps);
  large_in_small_blocks<<<64, 256>>>(data, steps);
}
