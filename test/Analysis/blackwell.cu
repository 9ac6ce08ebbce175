// Of tcgen05's operands, only those in shared memory are accesses.
// RUN: %expect --figures %s --block 32 --arch sm_100a

__global__ void multiply(float *out, unsigned unknown) { //~ kernel ok
  __shared__ __align__(1024) char tile[32768];
  __shared__ unsigned slot;
  asm volatile("tcgen05.alloc.cta_group::%1.sync.aligned.shared::cta.b32 [%0], 128;" //~ no load
               ::"r"(static_cast<unsigned>(__cvta_generic_to_shared(&slot))), "n"(1));
  const unsigned memory = slot;
  const unsigned long long matrix = __cvta_generic_to_shared(tile) >> 4;
  const unsigned shape = (128 / 16) << 24 | (64 / 8) << 17;
  if (threadIdx.x == 0) {
    // Operands of 4096 and 2048 bytes in one array are one entry.
    asm volatile("tcgen05.mma.cta_group::%3.kind::f16 [%0], %1, %1, %2, 0;"
                 //~ shared load matrix-operand tile bytes=3072 runs=2 own
                 ::"r"(memory), "l"(matrix), "r"(shape), "n"(1));
    asm volatile("tcgen05.mma.sp.cta_group::2.kind::f16 [%0], [%0], %1, [%0], %2, 0;"
                 //~ matrix-operand bytes=4096 distributed //~ no bytes=2048
                 ::"r"(memory), "l"(matrix), "r"(shape));
    asm volatile("tcgen05.mma.cta_group::1.kind::f16 [%0], %1, %1, %2, 0;" //~ matrix-operand bytes=? unknown
                 ::"r"(memory), "l"(matrix), "r"(unknown));
    asm volatile("tcgen05.cp.cta_group::1.32x128b.warpx4 [%0], %1;" ::"r"(memory), "l"(matrix)); //~ bytes=512
    asm volatile("st.bulk.weak [%0], 1024, 0;" ::"l"(tile)); //~ shared store bulk-copy bytes=1024
  }
  int column;
  asm volatile("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%0}, [%1];" : "=r"(column) : "r"(memory)); //~ no load
  out[column] = 0; //~ global store data-dependent
}
