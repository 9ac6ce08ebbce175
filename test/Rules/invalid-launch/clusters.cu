// Clusters, from attributes and from launches.
// RUN: %expect --rule invalid-launch %s --arch sm_90 --headers builtin
// RUN: %if nvcc %{ %expect --rule invalid-launch %s --arch sm_90 --headers toolkit %}
// RUN: %if nvcc %{ nvcc -arch=sm_90 -ptx -o %t.ptx %s %}

#define KERNEL(name) __global__ void name(float *p) { p[threadIdx.x] = 1; }

__cluster_dims__(2, 2) KERNEL(divided)    //~ kernel cluster=2x2
__cluster_dims__(2, 2) KERNEL(undivided)
__cluster_dims__(16) KERNEL(too_large)
__cluster_dims__(16) KERNEL(opted_in)     //~ kernel cluster=16
__cluster_dims__(16) KERNEL(opted_out)
__cluster_dims__(16) KERNEL(launched_elsewhere) //~ kernel cluster=16
__cluster_dims__(8, 4) KERNEL(beyond_any)
//~ error: have 32 blocks, and the limit is 16
template <int N> __cluster_dims__(N) KERNEL(generic) //~ kernel cluster=4

void declared(float *p, int n) {
  divided<<<dim3(6, 4, 3), 32>>>(p);
  divided<<<n, 32>>>(p);
  undivided<<<dim3(6, 3), 32>>>(p); //~ error: 3 blocks long in y ... clusters' 2
  too_large<<<32, 32>>>(p);         //~ error: the portable limit is 8
  cudaFuncSetAttribute(opted_in, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  opted_in<<<32, 32>>>(p);
  cudaFuncSetAttribute(opted_out, cudaFuncAttributeNonPortableClusterSizeAllowed, 0);
  opted_out<<<32, 32>>>(p);         //~ error: the portable limit is 8
  generic<4><<<8, 32>>>(p);
}

// With `__block_size__`, the grid counts clusters and the block may be left out.
template <int Warps>
__block_size__((Warps * 32, 1, 1)) KERNEL(sized) //~ kernel ok block=128
__block_size__((32, 2, 1), (2, 1, 1)) KERNEL(counted) //~ kernel block=32x2 cluster=2 grid=6
__block_size__((64, 1, 1)) __cluster_dims__(4) KERNEL(both) //~ kernel block=64 cluster=4 grid=12
__block_size__((64, 1, 1)) KERNEL(unlaunched) //~ kernel attribute block=64
__block_size__((64, 1, 1)) KERNEL(missized)

void by_block_size(float *p) {
  sized<4><<<8, 128>>>(p);
  counted<<<3>>>(p);
  both<<<3, 1, 0>>>(p);
  missized<<<8, 128>>>(p); //~ error: its blocks are 128, and it requires 64
}

#define LAUNCH(kernel, blocks, size)                                           \
  {                                                                            \
    cudaLaunchAttribute list[2];                                               \
    list[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;           \
    list[0].val.programmaticStreamSerializationAllowed = 1;                    \
    list[1].id = cudaLaunchAttributeClusterDimension;                          \
    list[1].val.clusterDim.x = size;                                           \
    list[1].val.clusterDim.y = list[1].val.clusterDim.z = 1;                   \
    cudaLaunchConfig_t config = {blocks, 32, 0, 0, list, 2};                   \
    cudaLaunchKernelEx(&config, kernel, p);                                    \
  }

KERNEL(given)                        //~ kernel cluster=4
KERNEL(given_undivided)
KERNEL(open)                         //~ kernel cluster=?
KERNEL(braced)                       //~ kernel cluster=2x3
KERNEL(uncounted)                    //~ kernel cluster=none
__cluster_dims__() KERNEL(any_shape) //~ kernel cluster=2
__cluster_dims__(2) KERNEL(agreed)   //~ kernel cluster=2
__cluster_dims__(2) KERNEL(contradicted)
__launch_bounds__(32, 1, 4) KERNEL(in_bounds)
__launch_bounds__(32, 1, 4) KERNEL(out_of_bounds)

void by_attribute(float *p, int n) {
  LAUNCH(given, 8, 4)
  LAUNCH(given_undivided, 6, 4) //~ error: 6 blocks long in x
  LAUNCH(open, 7, n)
  LAUNCH(any_shape, 8, 2)
  LAUNCH(agreed, 8, 2)
  LAUNCH(contradicted, 8, 4)    //~ error: its clusters are 4, and it requires 2
  LAUNCH(in_bounds, 8, 4)
  LAUNCH(out_of_bounds, 8, 8)   //~ error: its launch bounds allow 4

  cudaLaunchAttribute one = {.id = cudaLaunchAttributeClusterDimension,
                             .val = {.clusterDim = {2, 3, 1}}};
  cudaLaunchConfig_t config = {dim3(2, 3), 32, 0, 0, &one, 1};
  void *arguments[] = {&p};
  cudaLaunchKernelExC(&config, (void *)braced, arguments);
  config.numAttrs = 0;
  config.gridDim = 5;
  cudaLaunchKernelEx(&config, uncounted, p);
}
