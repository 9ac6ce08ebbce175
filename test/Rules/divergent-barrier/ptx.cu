// RUN: %expect --rule divergent-barrier %s --block 256 --arch sm_90

#define PTX(Text) asm volatile(Text ::: "memory")

__global__ void reduction(int *out) {
  int sum = 0;
  if (threadIdx.x < 64)
    asm volatile("bar.red.popc.u32 %0, 0, 1;" : "=r"(sum)); //~ error: threads of the block do not reach
  out[threadIdx.x] = sum;
}

__global__ void guarded(int *out) {
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %0, 64; @p bar.sync 0; }" ::"r"(threadIdx.x)); //~ error
  out[threadIdx.x] = 0;
}

__global__ void jumped(int *out) {
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %0, 64; @p bra L; barrier.sync 0; L: }" ::"r"(threadIdx.x)); //~ error
  out[threadIdx.x] = 0;
}

__global__ void cluster(int *out) {
  PTX("barrier.cluster.arrive;");
  if (threadIdx.x < 64)
    PTX("barrier.cluster.wait;"); //~ error: threads of the cluster do not reach
  out[threadIdx.x] = 0;
}

__global__ void other_id(int *out) {
  if (threadIdx.x < 64)
    PTX("barrier.sync 1;"); //~ error
  else
    PTX("barrier.sync 2;");
  out[threadIdx.x] = 0;
}

__global__ void aligned_splits_warp(int *out) {
  if (threadIdx.x % 2 == 0)
    PTX("bar.sync 1;");
  else
    PTX("bar.sync 1;"); //~ error
  out[threadIdx.x] = 0;
}

__global__ void elect_without_mask(int *out) {
  if (threadIdx.x % 32 < 8)
    PTX("{ .reg .pred p; elect.sync _|p, 0xffffffff; }"); //~ error: the mask of this call
  out[threadIdx.x] = 0;
}

// Near misses.

__global__ void unaligned_meet(int *out) {
  if (threadIdx.x % 2 == 0)
    PTX("barrier.sync 1;");
  else
    PTX("barrier.sync 1;");
  out[threadIdx.x] = 0;
}

__global__ void whole_warps_meet(int *out) {
  if (threadIdx.x < 128) {
    PTX("bar.sync 1;");
    PTX("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;");
  } else {
    PTX("bar.sync 1;");
    PTX("barrier.cluster.arrive.aligned; barrier.cluster.wait.aligned;");
  }
  out[threadIdx.x] = 0;
}

__global__ void counted(int *out) {
  if (threadIdx.x < 128)
    PTX("bar.arrive 1, 256; bar.sync 2, 128;");
  else
    PTX("bar.sync 1, 256;");
  out[threadIdx.x] = 0;
}
