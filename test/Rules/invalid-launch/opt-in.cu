// More than 48 KiB of dynamic shared memory must be asked for.
// RUN: %expect --rule invalid-launch %s

#define KERNEL(name)                                                                               \
  __global__ void name(float *p) {                                                                 \
    extern __shared__ float d[];                                                                   \
    d[threadIdx.x] = p[threadIdx.x];                                                               \
    __syncthreads();                                                                               \
    p[threadIdx.x] = d[threadIdx.x ^ 1];                                                           \
  }

static KERNEL(never_asks) static KERNEL(asks) static KERNEL(fits) KERNEL(seen_by_other_files)
static KERNEL(handed_on)
void prepare(const void *kernel);

void run(float *p) {
  never_asks<<<1, 256, 65536>>>(p); //~ error
  cudaFuncSetAttribute(asks, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  asks<<<1, 256, 65536>>>(p);
  fits<<<1, 256, 49152>>>(p);
  seen_by_other_files<<<1, 256, 65536>>>(p); //~ note
  prepare((const void *)handed_on);
  handed_on<<<1, 256, 65536>>>(p);
}
