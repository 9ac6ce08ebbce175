// The cuBLAS handles of ATen's context.
#pragma once
#include "streams.h"

#include <cuda.h>
// A toolkit may be installed without it.
#if __has_include(<cublas_v2.h>)
#include <cublasLt.h>
#include <cublas_v2.h>

namespace at::cuda {
cublasHandle_t getCurrentCUDABlasHandle();
cublasLtHandle_t getCurrentCUDABlasLtHandle();
cudaDataType ScalarTypeToCudaDataType(ScalarType);
template <class T> cudaDataType getCudaDataType();

namespace blas {
template <class T, class... Rest> void gemm(const Rest &...);
template <class T, class... Rest> void bgemm(const Rest &...);
template <class T, class... Rest> void gemv(const Rest &...);
} // namespace blas
} // namespace at::cuda
#endif
