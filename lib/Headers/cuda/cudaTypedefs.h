// Pointers to the driver's functions, for programs that look them up by name.
#pragma once
#include "cuda.h"

// CUDA 13 has dropped the names without a version.
#define __WL_POINTER(name, version)                                            \
  typedef decltype(&name) PFN_##name, PFN_##name##_v##version;
__WL_POINTER(cuGetErrorName, 6000)
__WL_POINTER(cuGetErrorString, 6000)
__WL_POINTER(cuGetProcAddress, 12000)
__WL_POINTER(cuDeviceGet, 2000)
__WL_POINTER(cuDeviceGetAttribute, 2000)
__WL_POINTER(cuCtxGetCurrent, 4000)
__WL_POINTER(cuFuncSetAttribute, 9000)
__WL_POINTER(cuLaunchKernel, 4000)
__WL_POINTER(cuLaunchKernelEx, 11060)
__WL_POINTER(cuMemsetD8Async, 3020)
__WL_POINTER(cuMemsetD16Async, 3020)
__WL_POINTER(cuMemsetD32Async, 3020)
__WL_POINTER(cuPointerGetAttribute, 4000)
__WL_POINTER(cuTensorMapEncodeTiled, 12000)
__WL_POINTER(cuTensorMapEncodeIm2col, 12000)
__WL_POINTER(cuTensorMapEncodeIm2colWide, 12080)
__WL_POINTER(cuTensorMapReplaceAddress, 12000)
