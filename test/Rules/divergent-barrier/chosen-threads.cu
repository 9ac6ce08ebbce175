// A test on an unknown may pick any thread, so what follows it is judged for them all.
// RUN: %expect --rule divergent-barrier %s --block 32

#define T ((int)threadIdx.x)

__global__ void behind_a_second_test(float *p, int n) {
  if (T == n && T > 5)
    __syncthreads(); //~ warning: may not reach
  p[T] = 0;
}

__global__ void missed_by_one(float *p, int n) {
  if (T != n || T != 7)
    __syncthreads(); //~ warning: may not reach
  p[T] = 0;
}

__global__ void missed_by_none(float *p, int n) {
  if (T != n || T < 32)
    __syncthreads();
  p[T] = 0;
}

__global__ void one_of_a_quad_returns(float *p, int n) {
  if (T / 4 == n && T == 9)
    return;
  __syncthreads(); //~ note
  p[T] = 0;
}

__global__ void none_of_a_quad_returns(float *p, int n) {
  if (T / 4 == n && T == 40)
    return;
  __syncthreads();
  p[T] = 0;
}

__global__ void through_a_flag(float *p, int n) {
  const bool skips = T == n && T % 8 == 5;
  if (T > 0 && skips)
    p[32] = 1;
  else
    __syncthreads(); //~ warning
  p[T] = 0;
}

__global__ void after_the_choice(float *p, int n) {
  if (T == n && T > 5)
    p[32] = 1;
  __syncthreads();
  p[T] = 0;
}

// The barrier is in other blocks, so the threads that have returned wait at none.
// warplint: grid=2
__global__ void barrier_in_other_blocks(float *p) {
  if (T > 8 && T % 2)
    return;
  if (blockIdx.x == 0 || gridDim.x > 4)
    __syncwarp(); //~ note
  else
    __syncthreads(); //~ note
}
