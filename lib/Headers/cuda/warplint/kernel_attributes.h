// The attributes of nvcc's that Clang lacks, as annotations for the front end.
// Clang's own `cluster_dims` takes neither 16 nor an empty list.
#pragma once

#undef __maxnreg__
#undef __cluster_dims__
#undef __block_size__

#define __WL_ANNOTATE(name, ...)                                               \
  __attribute__((annotate("warplint." name __VA_OPT__(, ) __VA_ARGS__)))
#define __WL_BLOCK_DIMS(...) __WL_ANNOTATE("block_size", __VA_ARGS__)

#define __maxnreg__(n) __WL_ANNOTATE("maxnreg", n)
#define __cluster_dims__(...) __WL_ANNOTATE("cluster_dims", __VA_ARGS__)
// Takes `(x, y, z)` for the block, and maybe the same for the cluster.
#define __block_size__(block, ...)                                             \
  __WL_BLOCK_DIMS block __VA_OPT__(__cluster_dims__ __VA_ARGS__)
