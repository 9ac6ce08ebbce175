// The box of each tensor map reaches the launch, as box[parameter+offset].
// RUN: warplint %s --arch sm_90 --headers builtin --dump=launches -o /dev/null \
// RUN:   | FileCheck %s --implicit-check-not=box
// RUN: %if nvcc %{ warplint %s --arch sm_90 --headers toolkit --dump=launches -o /dev/null \
// RUN:   | FileCheck %s --implicit-check-not=box %}

#include <cudaTypedefs.h>

#define BY_VALUE(name)                                                         \
  __global__ void name(int, const __grid_constant__ CUtensorMap) {}
#define BY_POINTER(name) __global__ void name(const CUtensorMap *) {}
#define REST                                                                   \
  CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,                   \
      CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE

void *data;
cuuint64_t extents[2], pitches[1];
void edit(CUtensorMap *);

static void encode(CUtensorMap *map, unsigned rows, unsigned step = 1,
                   CUtensorMapDataType type = CU_TENSOR_MAP_DATA_TYPE_FLOAT16) {
  cuuint32_t tile[] = {64, rows}, steps[] = {1, step};
  if (cuTensorMapEncodeTiled(map, type, 2, data, extents, pitches, tile, steps, REST))
    edit(map);
}

template <int Rows> CUtensorMap make() {
  CUtensorMap map{};
  encode(&map, Rows);
  return map;
}

template <int Rows> CUtensorMap *upload() {
  CUtensorMap *copy, map = make<Rows>();
  cudaMalloc(&copy, sizeof map);
  cudaMemcpy(copy, &map, sizeof map, cudaMemcpyHostToDevice);
  return copy;
}

// CHECK-LABEL: direct
// CHECK-NEXT: box[1+0]=16384 source
BY_VALUE(direct)
// CHECK-LABEL: strided
// CHECK-NEXT: box[1+0]=1024 source
BY_VALUE(strided)
// CHECK-LABEL: packed
// CHECK-NEXT: box[1+0]=256 source
BY_VALUE(packed)
void by_value() {
  CUtensorMap map;
  encode(&map, 128);
  direct<<<1, 32>>>(0, map);
  encode(&map, 10, 3, CU_TENSOR_MAP_DATA_TYPE_FLOAT32);
  strided<<<1, 32>>>(0, map);
  encode(&map, 8, 1, CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B);
  packed<<<1, 32>>>(0, map);
}

// CHECK-LABEL: looked_up
// CHECK-NEXT: box[1+0]=512 source
BY_VALUE(looked_up)
void by_entry_point() {
  void *address = nullptr;
  CUtensorMap map;
  cuuint32_t tile[] = {128}, steps[] = {1};
  if (cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &address, 12000,
                                       cudaEnableDefault) == cudaSuccess)
    reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(address)(
        &map, CU_TENSOR_MAP_DATA_TYPE_INT32, 1, data, extents, pitches, tile,
        steps, REST);
  looked_up<<<1, 32>>>(0, map);
}

// CHECK-LABEL: in_struct
// CHECK-NEXT: box[0+128]=128 box[0+256]=256 source
struct Operands { int n; CUtensorMap maps[2]; };
__global__ void in_struct(const __grid_constant__ Operands) {}
// CHECK-LABEL: on_device
// CHECK-NEXT: box[0+0]=128 box[0+128]=256 source
BY_POINTER(on_device)
// CHECK-LABEL: second_on_device
// CHECK-NEXT: box[0+0]=256 source
BY_POINTER(second_on_device)
void several(int n) {
  Operands both{n, {make<1>(), make<2>()}};
  in_struct<<<1, 32>>>(both);
  void *copy;
  cudaMalloc(&copy, 2 * sizeof(CUtensorMap));
  cudaMemcpy(copy, both.maps, sizeof both.maps, cudaMemcpyHostToDevice);
  on_device<<<1, 32>>>((CUtensorMap *)copy);
  second_on_device<<<1, 32>>>((CUtensorMap *)copy + 1);
}

// CHECK-LABEL: cached
// CHECK-NEXT: box[1+0]=512 source
BY_VALUE(cached)
// CHECK-LABEL: cached_pointer
// CHECK-NEXT: box[0+0]=640 source
BY_POINTER(cached_pointer)
// CHECK-LABEL: set_elsewhere
// CHECK-NEXT: box[1+0]=768 source
BY_VALUE(set_elsewhere)
CUtensorMap kept, prepared, *kept_copy;
void prepare() { encode(&prepared, 6); }
void release() { cudaFree(kept_copy); kept_copy = nullptr; }
void from_globals(int n) {
  static int last;
  if (n != last)
    kept = make<4>();
  last = n;
  if (!kept_copy)
    kept_copy = upload<5>();
  cached<<<1, 32>>>(0, kept);
  cached_pointer<<<1, 32>>>(kept_copy);
  set_elsewhere<<<1, 32>>>(0, prepared);
}

// None of these has a known box.
// CHECK-LABEL: open_rows
BY_VALUE(open_rows)
BY_VALUE(given)
BY_VALUE(edited)
BY_VALUE(either)
BY_VALUE(twice)
BY_VALUE(two_writers)
BY_VALUE(lent)
BY_POINTER(overwritten)
CUtensorMap disputed, borrowed;
void dispute() { disputed = make<2>(); }
void borrow() { edit(&borrowed); }
void unknown(int n, const CUtensorMap &theirs) {
  CUtensorMap open, changed = make<1>();
  encode(&open, n);
  open_rows<<<1, 32>>>(0, open);
  given<<<1, 32>>>(0, theirs);
  edit(&changed);
  edited<<<1, 32>>>(0, changed);
  either<<<1, 32>>>(0, n > 0 ? make<1>() : make<2>());
  twice<<<1, 32>>>(0, make<1>());
  twice<<<1, 32>>>(0, make<2>());
  if (n > 4)
    disputed = borrowed = make<1>();
  two_writers<<<1, 32>>>(0, disputed);
  lent<<<1, 32>>>(0, borrowed);
  CUtensorMap *copy = upload<1>();
  cudaMemcpy(copy, &theirs, sizeof theirs, cudaMemcpyHostToDevice);
  overwritten<<<1, 32>>>(copy);
}
