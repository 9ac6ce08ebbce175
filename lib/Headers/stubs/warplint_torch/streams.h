// Streams, events, guards and the allocator: what host code wraps a launch in.
#pragma once
#include "functions.h"

namespace c10::cuda {
struct CUDAStream {
  operator cudaStream_t() const;
  cudaStream_t stream() const;
  Device device() const;
  DeviceIndex device_index() const;
  int64_t id() const;
  bool query() const;
  void synchronize() const;
};
CUDAStream getCurrentCUDAStream(int device = -1),
    getDefaultCUDAStream(int device = -1),
    getStreamFromPool(int priority = 0, int device = -1),
    getStreamFromExternal(cudaStream_t, int device);
void setCurrentCUDAStream(CUDAStream), set_device(int), device_synchronize(),
    stream_synchronize(cudaStream_t);
DeviceIndex current_device(), device_count();
cudaError_t GetDevice(DeviceIndex *), SetDevice(DeviceIndex);

struct CUDAGuard {
  CUDAGuard(WARPLINT_ANY);
  void set_device(::warplint_torch::Any), set_index(int),
      reset_stream(CUDAStream);
  Device current_device() const, original_device() const;
};
using OptionalCUDAGuard = CUDAGuard;
using CUDAStreamGuard = CUDAGuard;
using OptionalCUDAStreamGuard = CUDAGuard;
using CUDAMultiStreamGuard = CUDAGuard;

enum class CaptureStatus { None, Active, Invalidated };
CaptureStatus currentStreamCaptureStatusMayInitCtx();
struct CUDAStreamCaptureModeGuard {
  CUDAStreamCaptureModeGuard(::warplint_torch::Any);
};

namespace CUDACachingAllocator {
Allocator *get();
void *raw_alloc(size_t), *raw_alloc_with_stream(size_t, cudaStream_t),
    raw_delete(void *), emptyCache(), recordStream(const DataPtr &, CUDAStream);
} // namespace CUDACachingAllocator
} // namespace c10::cuda

namespace at::cuda {
using namespace c10::cuda;

struct CUDAEvent {
  CUDAEvent(unsigned flags = 0);
  operator cudaEvent_t() const;
  void record(WARPLINT_ANY), block(const CUDAStream &), synchronize() const;
  bool query() const;
  float elapsed_time(const CUDAEvent &) const;
};

cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(int);
Allocator *getCUDADeviceAllocator();
CaptureStatus currentStreamCaptureStatus();
int64_t getNumGPUs();
bool is_available();
constexpr int warp_size() { return C10_WARP_SIZE; }
} // namespace at::cuda

namespace torch::cuda {
bool is_available();
size_t device_count();
void synchronize(int64_t device = -1);
} // namespace torch::cuda
