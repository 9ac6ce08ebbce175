// The common functions of the driver API. As in the runtime API, those whose
// arguments are of no use to the analysis take `...`.
#pragma once
#define __cuda_cuda_h__
#include "warplint_cuda.h"

#include "warplint/tensor_map.h"

extern "C" {
CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY,
                        unsigned gridDimZ, unsigned blockDimX,
                        unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream,
                        void **kernelParams, void **extra);
CUresult cuLaunchCooperativeKernel(CUfunction f, unsigned gridDimX,
                                   unsigned gridDimY, unsigned gridDimZ,
                                   unsigned blockDimX, unsigned blockDimY,
                                   unsigned blockDimZ, unsigned sharedMemBytes,
                                   CUstream hStream, void **kernelParams);
CUresult cuLaunchKernelEx(const CUlaunchConfig *config, CUfunction f,
                          void **kernelParams, void **extra);

// Devices and contexts.
CUresult cuInit(...), cuGetErrorName(...), cuGetErrorString(...),
    cuGetProcAddress(...), cuDriverGetVersion(...), cuDeviceGet(...),
    cuDeviceGetCount(...), cuDeviceGetName(...), cuDeviceGetUuid(...),
    cuDeviceGetAttribute(...), cuDeviceTotalMem(...),
    cuDeviceCanAccessPeer(...), cuDevicePrimaryCtxRetain(...),
    cuDevicePrimaryCtxRelease(...), cuDevicePrimaryCtxGetState(...),
    cuCtxCreate(...), cuCtxDestroy(...), cuCtxGetCurrent(...),
    cuCtxSetCurrent(...), cuCtxPushCurrent(...), cuCtxPopCurrent(...),
    cuCtxGetDevice(...), cuCtxEnablePeerAccess(...), cuCtxSynchronize(...),
    cuGreenCtxCreate(...), cuGreenCtxDestroy(...), cuCtxFromGreenCtx(...);

// Modules and functions.
CUresult cuModuleLoad(...), cuModuleLoadData(...), cuModuleLoadDataEx(...),
    cuModuleUnload(...), cuModuleGetFunction(...), cuModuleGetGlobal(...),
    cuLibraryLoadData(...), cuLibraryLoadFromFile(...), cuLibraryUnload(...),
    cuLibraryGetKernel(...), cuLibraryGetKernelCount(...),
    cuLibraryEnumerateKernels(...), cuLibraryGetGlobal(...),
    cuLibraryGetManaged(...), cuKernelGetName(...), cuKernelGetLibrary(...),
    cuKernelGetFunction(...), cuKernelGetAttribute(...),
    cuKernelSetAttribute(...), cuFuncGetAttribute(...), cuFuncSetAttribute(...),
    cuFuncSetCacheConfig(...), cuOccupancyMaxActiveBlocksPerMultiprocessor(...),
    cuOccupancyMaxActiveClusters(...), cuOccupancyMaxPotentialBlockSize(...),
    cuOccupancyMaxPotentialClusterSize(...);

// Memory.
CUresult cuMemAlloc(...), cuMemAllocAsync(...), cuMemAllocHost(...),
    cuMemAllocManaged(...), cuMemFree(...), cuMemFreeAsync(...),
    cuMemFreeHost(...), cuMemGetInfo(...), cuMemGetAddressRange(...),
    cuMemcpy(...), cuMemcpyAsync(...), cuMemcpyHtoD(...),
    cuMemcpyHtoDAsync(...), cuMemcpyDtoH(...), cuMemcpyDtoHAsync(...),
    cuMemcpyDtoD(...), cuMemcpyDtoDAsync(...), cuMemsetD8(...),
    cuMemsetD8Async(...), cuMemsetD16(...), cuMemsetD16Async(...),
    cuMemsetD32(...), cuMemsetD32Async(...), cuPointerGetAttribute(...),
    cuPointerGetAttributes(...), cuMemAddressReserve(...),
    cuMemAddressFree(...), cuMemCreate(...), cuMemRelease(...), cuMemMap(...),
    cuMemUnmap(...), cuMemSetAccess(...), cuMemGetAllocationGranularity(...),
    cuMemRetainAllocationHandle(...), cuMemExportToShareableHandle(...),
    cuMemImportFromShareableHandle(...), cuMulticastCreate(...),
    cuMulticastAddDevice(...), cuMulticastBindMem(...), cuMulticastUnbind(...),
    cuMulticastGetGranularity(...), cuIpcGetMemHandle(...),
    cuIpcOpenMemHandle(...), cuIpcCloseMemHandle(...);

// Streams, events and graphs.
CUresult cuStreamCreate(...), cuStreamDestroy(...), cuStreamSynchronize(...),
    cuStreamQuery(...), cuStreamCreateWithPriority(...),
    cuStreamGetPriority(...), cuStreamGetId(...), cuStreamGetDevice(...),
    cuStreamGetCtx(...), cuStreamGetCtx_v2(...), cuStreamWaitEvent(...),
    cuStreamWaitValue32(...), cuStreamWriteValue32(...), cuEventCreate(...),
    cuEventDestroy(...), cuEventRecord(...), cuEventQuery(...),
    cuEventSynchronize(...), cuEventElapsedTime(...), cuGraphAddKernelNode(...),
    cuGraphKernelNodeSetAttribute(...);
}
