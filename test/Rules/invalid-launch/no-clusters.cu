// A GPU before Hopper has no clusters.
// RUN: %expect --rule invalid-launch %s --arch sm_89
// RUN: warplint %s --arch sm_90 --summary | FileCheck %s
// CHECK: launch {{.*}} grid of 8; clusters of 2
// RUN: warplint %s --arch sm_90 --format json -o %t.old.json
// RUN: warplint %s --arch sm_90 --format json -o %t.new.json -DPLAIN
// RUN: warplint diff %t.old.json %t.new.json | FileCheck %s --check-prefix=DIFF
// DIFF: cluster {{.*}}2{{.*}}none

#define KERNEL(name) __global__ void name(float *p) { p[threadIdx.x] = 1; }

__cluster_dims__(2) KERNEL(declared)        //~ error: sm_89 has none
__launch_bounds__(32, 1, 2) KERNEL(bounded) //~ error: sm_89 has none
__block_size__((32, 1, 1)) KERNEL(sized)    //~ error: sm_89 has none
#if __CUDA_ARCH__ >= 900 && !defined(PLAIN)
__cluster_dims__(2)
#endif
KERNEL(portable)
KERNEL(asked)
KERNEL(single)
KERNEL(guarded)

void run(float *p) {
  cudaLaunchAttribute cluster;
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {1, 1, 1};
  cudaLaunchConfig_t config = {8, 32, 0, 0, &cluster, 1};
  cudaLaunchKernelEx(&config, single, p);
  cluster.val.clusterDim.x = 2;
  cudaLaunchKernelEx(&config, asked, p); //~ error: clusters of 2 blocks, and sm_89 has none
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (device.major >= 9)
    cudaLaunchKernelEx(&config, guarded, p); //~ note
}
