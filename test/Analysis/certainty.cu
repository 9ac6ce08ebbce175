// What keeps a figure from being `exact`, and what does not.
// RUN: %expect --figures %s

// warplint: block=256
__global__ void clamped(float *out, const float *in, int radius) {
  int y = blockIdx.x * 256 + threadIdx.x;
  out[y] = in[max(y - radius, 0) * 1024]; //~ load in 32/4 assumed //~ store out 4/4 exact
}

// warplint: block=256
__global__ void clamped_twice(float *out, const float *in, int height, int radius) {
  int y = blockIdx.x * 256 + threadIdx.x;
  out[y] = in[min(max(y - radius, 0), height - 1) * 1024]; //~ load in 32/4 assumed
}

// warplint: block=256 grid=4000 n=900000
__global__ void selected_by_block(float *p, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  p[i < n ? i : i * 8] = 0; //~ store assumed worst=32
}

// warplint: block=64 grid=1 first=1
__global__ void chosen_reference(float *p, int first) {
  __shared__ float words[2048];
  int x = 0, y = 0;
  (first ? x : y) = threadIdx.x % 2 ? threadIdx.x * 32 : 0;
  words[x] = 1; //~ shared store 17/1 exact
  __syncthreads();
  if (x) //~ branch divergent
    p[threadIdx.x] = words[threadIdx.x];
}

__global__ void guessed_shape(float *out, const float *in) {
  out[threadIdx.x] = in[2 * threadIdx.x]; //~ load in 8/4 assumed
}

// warplint: block=256
__global__ void feeds_assembly(int *out, const int *in) {
  int own = in[threadIdx.x * 8]; //~ load in 32/4 exact
  asm volatile("redux.sync.add.s32 %0, %1, 0xffffffff;" : "=r"(out[threadIdx.x]) : "r"(own));
}

// Only one thread gets to the inner branch, and it need not be the first.
// warplint: block=32
__global__ void one_chosen_thread(float *p, int n) {
  int t = threadIdx.x;
  if (t == n)   //~ branch boundary
    if (t > 5)  //~ branch uniform
      p[t] = 0; //~ store p unknown
}

// warplint: block=32
__global__ void two_chosen_threads(float *p, int n, int m) {
  int t = threadIdx.x;
  if (t == n || t == m)
    if (t > 5) //~ branch unknown
      p[t] = 0;
}

// Division rounds towards zero, so the figure changes where the difference is negative.
// warplint: block=64
__global__ void divided_difference(float *p, float *q, int first) {
  int i = blockIdx.x * 64 + threadIdx.x;
  p[(i - first * 32) / 4] = 0; //~ store p assumed
  q[(i + first * 32) / 4] = 0; //~ store q 1/1 exact
}
