// Host code that encodes a tensor map and launches clusters, through either API.
// RUN: %builtin -fsyntax-only %s
#include <cudaTypedefs.h>

static_assert(CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 == 9 && CU_TENSOR_MAP_SWIZZLE_128B == 3, "");
static_assert(cudaLaunchAttributePreferredClusterDimension == 11, "");
static_assert(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION == 4, "");
static_assert(sizeof(cudaLaunchAttribute) == 72 && sizeof(CUlaunchAttribute) == 72, "");

__global__ void fetch(const __grid_constant__ CUtensorMap map) {}

CUtensorMap encode(void *data) {
  PFN_cuTensorMapEncodeTiled_v12000 tiled;
  cudaDriverEntryPointQueryResult found;
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&tiled, 12000, cudaEnableDefault, &found);
  CUtensorMap map;
  const cuuint64_t size[] = {512, 512}, strides[] = {1024};
  const cuuint32_t box[] = {64, 8}, steps[] = {1, 1};
  tiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, data, size, strides, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
        CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  return map;
}

void runtime(void *data) {
  cudaLaunchAttribute attributes[2];
  attributes[0].id = cudaLaunchAttributeClusterDimension;
  attributes[0].val.clusterDim = {2, 1, 1};
  attributes[1].id = cudaLaunchAttributeClusterSchedulingPolicyPreference;
  attributes[1].val.clusterSchedulingPolicyPreference = cudaClusterSchedulingPolicySpread;
  cudaLaunchConfig_t config = {8, 128, 0, nullptr, attributes, 2};
  int clusters;
  cudaOccupancyMaxActiveClusters(&clusters, fetch, &config);
  cudaLaunchKernelEx(&config, fetch, encode(data));
}

CUresult driver(void **arguments) {
  CUfunction function;
  cudaGetFuncBySymbol(&function, (void *)fetch);
  cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
  CUlaunchAttribute cluster = {CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION};
  cluster.value.clusterDim = {16, 1, 1};
  CUlaunchConfig config = {16, 1, 1, 128, 1, 1, 0, nullptr, &cluster, 1};
  return cuLaunchKernelEx(&config, function, arguments, nullptr);
}
