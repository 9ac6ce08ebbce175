// CUB's block and warp primitives are analysed whole, and their accesses are shown at the call.
// RUN: %expect %s --headers builtin
#include <cub/cub.cuh>

__global__ void reduce(const float *in, float *out) { //~ kernel ok static=44
  using Reduce = cub::BlockReduce<float, 256>;
  __shared__ Reduce::TempStorage storage;
  float total = Reduce(storage).Sum(in[blockIdx.x * 256 + threadIdx.x]); //~ shared store storage 1/1 exact
  //~ global load in 4/4 exact
  if (threadIdx.x == 0)
    out[blockIdx.x] = total;
}

__global__ void raking(const float *in, float *out, int n) { //~ kernel ok static=640
  using Reduce = cub::BlockReduce<float, 128, cub::BLOCK_REDUCE_RAKING>;
  __shared__ Reduce::TempStorage storage;
  float most = Reduce(storage).Reduce(in[threadIdx.x], cub::Max(), n);
  if (threadIdx.x == 0)
    *out = most;
}

__global__ void scan(const int *in, int *out) { //~ kernel ok static=2064
  using Load = cub::BlockLoad<int, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Scan = cub::BlockScan<int, 128>;
  using Store = cub::BlockStore<int, 128, 4, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } storage;
  int items[4];
  Load(storage.load).Load(in + blockIdx.x * 512, items); //~ global load in 4/4 exact
  //~ shared load storage width=16 4/4 exact
  __syncthreads();
  Scan(storage.scan).ExclusiveSum(items, items);
  __syncthreads();
  Store(storage.store).Store(out + blockIdx.x * 512, items); //~ global store out 4/4 exact
}

__global__ void sort(unsigned *keys) { //~ kernel ok static=4640 frame=0
  using Sort = cub::BlockRadixSort<unsigned, 128, 4>;
  __shared__ Sort::TempStorage storage;
  unsigned items[4];
  cub::LoadDirectStriped<128>(threadIdx.x, keys, items);
  Sort(storage).SortBlockedToStriped(items); //~ shared store storage width=4 data-dependent
  cub::StoreDirectStriped<128>(threadIdx.x, keys, items);
}

__global__ void warps(const __half *in, __half *out) { //~ kernel ok
  using Reduce = cub::WarpReduce<__half>;
  __shared__ Reduce::TempStorage storage[4];
  __half total = Reduce(storage[threadIdx.x / 32]).Reduce(in[threadIdx.x], cub::Sum());
  if (cub::LaneId() == 0)
    out[threadIdx.x / 32] = total; //~ global store out 1/1 exact
}

__global__ void blocked(const float *in, float *out) {
  float items[16];
  cub::BlockLoad<float, 128, 16>().Load(in, items); //~ warning uncoalesced-access: 12.5% coalesced
  cub::StoreDirectStriped<128>(threadIdx.x, out, items);
}

void run(float *f, int *i, unsigned *u, __half *h, int n) {
  reduce<<<64, 256>>>(f, f);
  raking<<<1, 128>>>(f, f, n);
  scan<<<64, 128>>>(i, i);
  sort<<<1, 128>>>(u);
  warps<<<1, 128>>>(h, h);
  blocked<<<1, 128>>>(f, f);
}
