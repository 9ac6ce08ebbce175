// A block's place in its cluster, the cluster's barrier, and distributed shared
// memory.
#pragma once
#include "threads.h"

#define __WL_DIM3(reg)                                                         \
  dim3(__nvvm_read_ptx_sreg_##reg##_x(), __nvvm_read_ptx_sreg_##reg##_y(),     \
       __nvvm_read_ptx_sreg_##reg##_z())
__WL_D dim3 __clusterDim() { return __WL_DIM3(cluster_nctaid); }
__WL_D dim3 __clusterRelativeBlockIdx() { return __WL_DIM3(cluster_ctaid); }
__WL_D dim3 __clusterGridDimInClusters() { return __WL_DIM3(nclusterid); }
__WL_D dim3 __clusterIdx() { return __WL_DIM3(clusterid); }
__WL_D unsigned __clusterRelativeBlockRank() {
  return __nvvm_read_ptx_sreg_cluster_ctarank();
}
__WL_D unsigned __clusterSizeInBlocks() {
  return __nvvm_read_ptx_sreg_cluster_nctarank();
}

__WL_D void __cluster_barrier_arrive() { __nvvm_barrier_cluster_arrive(); }
__WL_D void __cluster_barrier_wait() { __nvvm_barrier_cluster_wait(); }

__WL_D void *__cluster_map_shared_rank(const void *__p, unsigned __rank) {
  return __nvvm_mapa((void *)__p, __rank);
}
__WL_D unsigned __cluster_query_shared_rank(const void *__p) {
  return __nvvm_getctarank((void *)__p);
}
__WL_D uint2 __cluster_map_shared_multicast(const void *__p,
                                            unsigned __blocks) {
  return {(unsigned)__cvta_generic_to_shared(__p), __blocks};
}
__WL_D unsigned __isCtaShared(const void *__p) { return __isShared(__p); }

#ifndef __WARPLINT_AMDGCN__
__WL_D unsigned __clusterDimIsSpecified() {
  return __nvvm_is_explicit_cluster();
}
__WL_D void __cluster_barrier_arrive_relaxed() {
  __nvvm_barrier_cluster_arrive_relaxed();
}
__WL_D unsigned __isClusterShared(const void *__p) {
  return __nvvm_isspacep_shared_cluster(__p);
}
#endif
