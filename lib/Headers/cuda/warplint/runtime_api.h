// Functions of the runtime API. Those that launch or name a kernel have their
// real signatures. The arguments of most others are of no use to the analysis,
// so they take `...`, which is cheap and fits every CUDA release.
#pragma once
#include "launch_config.h"

extern "C" {
// What `<<<...>>>` calls.
__host__ __device__ unsigned
__cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim = 1,
                            size_t sharedMem = 0, cudaStream_t stream = 0);
cudaError_t cudaConfigureCall(dim3 gridDim, dim3 blockDim, size_t sharedMem = 0,
                              cudaStream_t stream = 0);
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *func, void *parameters,
                                        dim3 gridDim, dim3 blockDim,
                                        unsigned sharedMem = 0,
                                        cudaStream_t stream = 0);

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim,
                             void **args, size_t sharedMem,
                             cudaStream_t stream);
cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim,
                                        dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config,
                                const void *func, void **args);

// Device code may call these too.
__host__ __device__ const char *cudaGetErrorString(cudaError_t),
    *cudaGetErrorName(cudaError_t);
__host__ __device__ cudaError_t cudaGetLastError(), cudaPeekAtLastError(),
    cudaDeviceSynchronize(), cudaGetDevice(int *), cudaGetDeviceCount(int *),
    cudaDeviceGetAttribute(int *, cudaDeviceAttr, int),
    cudaMalloc(void **, size_t), cudaFree(void *),
    cudaMemcpyAsync(void *, const void *, size_t, cudaMemcpyKind,
                    cudaStream_t = 0),
    cudaMemsetAsync(void *, int, size_t, cudaStream_t = 0),
    cudaStreamCreateWithFlags(cudaStream_t *, unsigned),
    cudaStreamDestroy(cudaStream_t),
    cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0),
    cudaEventCreateWithFlags(cudaEvent_t *, unsigned),
    cudaEventRecord(cudaEvent_t, cudaStream_t = 0),
    cudaEventDestroy(cudaEvent_t),
    cudaEventRecordWithFlags(cudaEvent_t, cudaStream_t = 0, unsigned = 0),
    cudaDeviceGetLimit(size_t *, cudaLimit),
    cudaDeviceGetCacheConfig(cudaFuncCache *),
    cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *),
    cudaRuntimeGetVersion(int *),
    cudaMemcpy2DAsync(void *, size_t, const void *, size_t, size_t, size_t,
                      cudaMemcpyKind, cudaStream_t = 0),
    cudaMemcpy3DAsync(const cudaMemcpy3DParms *, cudaStream_t = 0),
    cudaMemset2DAsync(void *, size_t, int, size_t, size_t, cudaStream_t = 0),
    cudaMemset3DAsync(cudaPitchedPtr, int, cudaExtent, cudaStream_t = 0),
    cudaFuncGetAttributes(cudaFuncAttributes *, const void *),
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, const void *, int,
                                                  size_t),
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *, const void *,
                                                           int, size_t,
                                                           unsigned),
    cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);

// Only device code calls these.
__device__ void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
__device__ cudaGraphExec_t cudaGetCurrentGraphExec();
__device__ void *cudaGetParameterBufferV2(void *, dim3, dim3, unsigned);
__device__ cudaError_t cudaLaunchDeviceV2(void *, cudaStream_t),
    cudaGraphKernelNodeSetEnabled(cudaGraphDeviceNode_t, bool),
    cudaGraphKernelNodeSetGridDim(cudaGraphDeviceNode_t, dim3),
    cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t, size_t, const void *,
                                size_t),
    cudaGraphKernelNodeUpdatesApply(const cudaGraphKernelNodeUpdate *, size_t);

// Devices.
cudaError_t cudaSetDevice(...), cudaSetDeviceFlags(...),
    cudaGetDeviceFlags(...), cudaInitDevice(...), cudaChooseDevice(...),
    cudaGetDeviceProperties(...), cudaDeviceReset(), cudaDeviceSetLimit(...),
    cudaDeviceSetCacheConfig(...), cudaDeviceSetSharedMemConfig(...),
    cudaDeviceCanAccessPeer(...), cudaDeviceEnablePeerAccess(...),
    cudaDeviceDisablePeerAccess(...), cudaDeviceGetP2PAttribute(...),
    cudaDeviceGetPCIBusId(...), cudaDeviceGetStreamPriorityRange(...),
    cudaDriverGetVersion(...), cudaGetDriverEntryPoint(...),
    cudaGetDriverEntryPointByVersion(...), cudaGetFuncBySymbol(...),
    cudaGetKernel(...), cudaLibraryLoadData(...), cudaLibraryLoadFromFile(...),
    cudaLibraryGetKernel(...), cudaLibraryUnload(...),
    cudaCtxResetPersistingL2Cache(), cudaThreadSynchronize(), cudaThreadExit(),
    cudaProfilerStart(), cudaProfilerStop();

// Memory.
cudaError_t cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind),
    cudaMemset(void *, int, size_t), cudaMallocHost(void **, size_t),
    cudaFreeHost(void *);
cudaError_t cudaMallocManaged(...), cudaMallocPitch(...), cudaMalloc3D(...),
    cudaMallocAsync(...), cudaMallocFromPoolAsync(...), cudaMallocArray(...),
    cudaMalloc3DArray(...), cudaMallocMipmappedArray(...),
    cudaGetMipmappedArrayLevel(...), cudaArrayGetInfo(...), cudaFreeAsync(...),
    cudaFreeArray(...), cudaFreeMipmappedArray(...), cudaHostAlloc(...),
    cudaHostRegister(...), cudaHostUnregister(...),
    cudaHostGetDevicePointer(...), cudaMemGetInfo(...), cudaMemAdvise(...),
    cudaMemPrefetchAsync(...), cudaMemcpy2D(...), cudaMemcpy3D(...),
    cudaMemcpyPeer(...), cudaMemcpyPeerAsync(...), cudaMemcpyToArray(...),
    cudaMemcpyFromArray(...), cudaMemcpy2DToArray(...),
    cudaMemcpy2DToArrayAsync(...), cudaMemcpy2DFromArray(...),
    cudaMemset2D(...), cudaMemset3D(...), cudaPointerGetAttributes(...),
    cudaDeviceGetDefaultMemPool(...), cudaDeviceGetMemPool(...),
    cudaMemPoolCreate(...), cudaMemPoolDestroy(...),
    cudaMemPoolSetAttribute(...), cudaMemPoolGetAttribute(...),
    cudaMemPoolTrimTo(...), cudaMemPoolSetAccess(...), cudaIpcGetMemHandle(...),
    cudaIpcOpenMemHandle(...), cudaIpcCloseMemHandle(...),
    cudaIpcGetEventHandle(...), cudaIpcOpenEventHandle(...);

// Streams and events.
cudaError_t cudaStreamCreate(...), cudaStreamCreateWithPriority(...),
    cudaStreamSynchronize(cudaStream_t), cudaStreamQuery(cudaStream_t),
    cudaStreamAddCallback(...), cudaStreamAttachMemAsync(...),
    cudaStreamSetAttribute(...), cudaStreamGetFlags(...),
    cudaStreamGetPriority(...), cudaStreamBeginCapture(...),
    cudaStreamBeginCaptureToGraph(...), cudaStreamEndCapture(...),
    cudaStreamIsCapturing(...), cudaStreamGetCaptureInfo(...),
    cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *),
    cudaEventCreate(...), cudaEventQuery(cudaEvent_t),
    cudaEventSynchronize(cudaEvent_t), cudaEventElapsedTime(...);

// Graphs.
cudaError_t cudaGraphCreate(...), cudaGraphClone(...), cudaGraphDestroy(...),
    cudaGraphInstantiate(...), cudaGraphInstantiateWithFlags(...),
    cudaGraphUpload(...), cudaGraphGetNodes(...), cudaGraphNodeGetType(...),
    cudaGraphAddNode(...), cudaGraphAddDependencies(...),
    cudaGraphAddEmptyNode(...), cudaGraphAddKernelNode(...),
    cudaGraphAddMemcpyNode(...), cudaGraphAddMemcpyNode1D(...),
    cudaGraphAddMemsetNode(...), cudaGraphAddHostNode(...),
    cudaGraphAddChildGraphNode(...), cudaGraphAddMemAllocNode(...),
    cudaGraphAddMemFreeNode(...), cudaGraphKernelNodeGetParams(...),
    cudaGraphKernelNodeSetParams(...), cudaGraphExecKernelNodeSetParams(...),
    cudaGraphExecUpdate(...), cudaGraphExecDestroy(...),
    cudaGraphConditionalHandleCreate(...), cudaGraphDebugDotPrint(...),
    cudaDeviceGraphMemTrim(...);

// Graphics interoperability.
cudaError_t cudaGraphicsMapResources(...), cudaGraphicsUnmapResources(...),
    cudaGraphicsUnregisterResource(...),
    cudaGraphicsResourceGetMappedPointer(...),
    cudaGraphicsResourceSetMapFlags(...),
    cudaGraphicsSubResourceGetMappedArray(...);
}

template <class _T> __WL_HD cudaError_t cudaMalloc(_T **__p, size_t __n) {
  return cudaMalloc((void **)__p, __n);
}
template <class _T>
__WL_D cudaError_t cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t __node,
                                               size_t __offset,
                                               const _T &__value) {
  return cudaGraphKernelNodeSetParam(__node, __offset, &__value, sizeof(_T));
}

// These have bodies because a template that is instantiated with a local type,
// as a lambda's is, must have one.
#define __WL_RUNTIME(name, ...)                                                \
  template <class _T> cudaError_t name(__VA_ARGS__) { return cudaSuccess; }
__WL_RUNTIME(cudaMallocHost, _T, size_t, unsigned = 0)
__WL_RUNTIME(cudaMemcpyToSymbol, const _T &, const void *, ...)
__WL_RUNTIME(cudaMemcpyToSymbolAsync, const _T &, const void *, ...)
__WL_RUNTIME(cudaMemcpyFromSymbol, void *, const _T &, ...)
__WL_RUNTIME(cudaMemcpyFromSymbolAsync, void *, const _T &, ...)
__WL_RUNTIME(cudaGetSymbolAddress, void **, const _T &)
__WL_RUNTIME(cudaGetSymbolSize, size_t *, const _T &)

__WL_RUNTIME(cudaLaunchKernel, _T *func, dim3 gridDim, dim3 blockDim,
             void **args, size_t sharedMem = 0, cudaStream_t stream = 0)
__WL_RUNTIME(cudaLaunchCooperativeKernel, _T *func, dim3 gridDim, dim3 blockDim,
             void **args, size_t sharedMem = 0, cudaStream_t stream = 0)
__WL_RUNTIME(cudaFuncSetAttribute, _T *, cudaFuncAttribute, int)
__WL_RUNTIME(cudaFuncSetCacheConfig, _T *, cudaFuncCache)
__WL_RUNTIME(cudaFuncSetSharedMemConfig, _T *, cudaSharedMemConfig)
__WL_RUNTIME(cudaFuncGetName, const char **, _T *)
__WL_RUNTIME(cudaFuncGetAttributes, cudaFuncAttributes *, _T *)
__WL_RUNTIME(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int *, _T, int,
             size_t)
__WL_RUNTIME(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *, _T,
             int, size_t, unsigned)
__WL_RUNTIME(cudaOccupancyMaxPotentialBlockSize, int *, int *, _T, size_t = 0,
             int = 0)
__WL_RUNTIME(cudaOccupancyMaxPotentialBlockSizeVariableSMem, int *, int *, _T,
             ...)
__WL_RUNTIME(cudaOccupancyMaxPotentialBlockSizeWithFlags, int *, int *, _T,
             size_t = 0, int = 0, unsigned = 0)
__WL_RUNTIME(cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags, int *,
             int *, _T, ...)
__WL_RUNTIME(cudaOccupancyAvailableDynamicSMemPerBlock, size_t *, _T, int, int)
__WL_RUNTIME(cudaOccupancyMaxPotentialClusterSize, int *, _T,
             const cudaLaunchConfig_t *)
__WL_RUNTIME(cudaOccupancyMaxActiveClusters, int *, _T,
             const cudaLaunchConfig_t *)

template <class... _Params, class... _Args>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                               void (*kernel)(_Params...), _Args &&...args) {
  return cudaSuccess;
}
