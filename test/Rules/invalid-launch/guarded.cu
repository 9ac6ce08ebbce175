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

KERNEL(if_granted)
KERNEL(if_resident)
KERNEL(by_pointer)
KERNEL(checked_by_macro)
template <int Bytes> KERNEL(by_launcher)
#define CHECK(call) if (call != cudaSuccess) abort()

void run_if_granted(float *p) {
  if (cudaFuncSetAttribute(if_granted, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10) != cudaSuccess)
    return;
  if_granted<<<1, 256, 200 << 10>>>(p); //~ note
}
void run_or_abort(float *p) {
  CHECK(cudaFuncSetAttribute(checked_by_macro, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10));
  checked_by_macro<<<1, 256, 200 << 10>>>(p); //~ error
}
void run_if_resident(float *p) {
  int blocks;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, if_resident, 256, 200 << 10);
  if (blocks > 0)
    if_resident<<<1, 256, 200 << 10>>>(p); //~ note
}
template <int Bytes> void launcher(float *p) {
  by_launcher<Bytes><<<1, 256, Bytes>>>(p); //~ note: 225280
}
void large(float *p) { by_pointer<<<1, 256, 220 << 10>>>(p); } //~ note
void dispatch(float *p, const cudaDeviceProp &device) {
  if (device.sharedMemPerBlockOptin >= 220 << 10)
    launcher<220 << 10>(p);
  else
    launcher<32 << 10>(p);
  if (void (*chosen)(float *) = device.major == 9 ? large : nullptr)
    chosen(p);
}

__global__ void __launch_bounds__(128) bounded(float *p) { p[threadIdx.x] = 1; }
void run_for_version(float *p, int version) {
  const int threads = version >= 70 ? 128 : version >= 50 ? 256 : -1;
  bounded<<<1, threads>>>(p); //~ warning: 256
}
