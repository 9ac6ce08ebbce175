// RUN: %expect --rule register-spill %s --block 384 --arch sm_90a

template <int Count> __device__ void accumulate(float *out, const float *in, int steps) {
  float sums[Count] = {};
#pragma unroll 1
  for (int k = 0; k < steps; ++k) {
    const float x = in[k * 384 + threadIdx.x];
#pragma unroll
    for (int i = 0; i < Count; ++i)
      sums[i] = sums[i] * x + i;
  }
#pragma unroll
  for (int i = 0; i < Count; ++i)
    out[i * 384 + threadIdx.x] = sums[i];
}

// The launch bounds alone would leave 168.
__global__ void __launch_bounds__(384, 1) fits(float *out, const float *in, int steps) {
  if (threadIdx.x < 128) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
    accumulate<4>(out, in, steps);
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(240));
    accumulate<200>(out, in, steps);
  }
}

__global__ void __launch_bounds__(384, 1) consumer(float *out, const float *in, int steps) {
  if (threadIdx.x < 128) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 176;"); //~ warning
    //~ label: `setmaxnreg` allows 176 registers //~ help: raise this count
    accumulate<220>(out, in, steps);
  }
}

__global__ void __launch_bounds__(384, 1) producer(float *out, const float *in, int steps) {
  if (threadIdx.x < 128) {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 24;"); //~ warning
    accumulate<64>(out, in, steps);
  } else {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 240;");
  }
}

// With no bounds, ptxas ignores the instruction.
__global__ void ignored(float *out, const float *in, int steps) {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
  accumulate<64>(out, in, steps);
}
