// The host may ask the device for its limits before it launches.
// RUN: %expect --rule invalid-launch %s --arch sm_80

#define KERNEL(name) __global__ void name(float *p) { p[threadIdx.x] = 1; }
KERNEL(swept)
KERNEL(opted_in)
KERNEL(by_generation)
KERNEL(by_attribute)
KERNEL(by_another_test)

void run(float *p, int verbose) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  for (int threads = 256; threads <= 2048; threads *= 2) {
    if (threads > device.maxThreadsPerBlock)
      break;
    swept<<<1, threads>>>(p);
  }
  if (device.sharedMemPerBlockOptin >= 200 << 10)
    opted_in<<<1, 256, 200 << 10>>>(p); //~ note
  by_generation<<<1, 256, device.major == 9 ? 220 << 10 : 48 << 10>>>(p); // The target answers 8.
  int most;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  if (most >= 200 << 10)
    by_attribute<<<1, 256, 200 << 10>>>(p); //~ note
}

void run_unguarded(float *p, int verbose) {
  if (verbose)
    by_another_test<<<1, 2048>>>(p); //~ error
}

template <int Threads> __global__ void sized(float *p) { p[threadIdx.x] = 1; }
template <int Threads> void choose(float *p, int wanted) {
  if (wanted == Threads)
    sized<Threads><<<1, Threads>>>(p); //~ warning: 2048
}
void run_table(float *p, int wanted) {
  choose<1024>(p, wanted);
  choose<2048>(p, wanted);
}
