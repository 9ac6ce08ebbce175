// Inline PTX: control flow, arithmetic and accesses.
// RUN: %expect --figures %s --block 32 --arch sm_90a

#define SETUP                                                                  \
  __shared__ __align__(128) float s[8192];                                     \
  const unsigned t = threadIdx.x;                                              \
  const unsigned base = __cvta_generic_to_shared(s);                           \
  float v = 0;                                                                 \
  unsigned r = 0

__global__ void branches(float *o) { //~ kernel ok
  SETUP;
  asm volatile("{ .reg .pred p; setp.ge.u32 p, %2, 4; @p bra SKIP; ld.shared.f32 %0, [%1]; SKIP: }"
               //~ shared load s 4/1 exact
               : "+f"(v) : "r"(base + t * 128), "r"(t));
  // Four trips, and a label that each statement has for itself.
  asm volatile("{ .reg .pred p; .reg .u32 i; mov.u32 i, 0; SKIP: st.shared.u32 [%1], i;"
               //~ shared store s 1/1 runs=4
               "add.u32 i, i, 1; setp.lo.u32 p, i, 4; @p bra.uni SKIP; mov.u32 %0, i; }"
               : "=r"(r) : "r"(base + t * 4));
  o[t] = v + s[t * r]; //~ shared load 4/1 exact
}

__global__ void namesakes(float *o) {
  SETUP;
  asm("{ .reg .u32 x; mov.u32 x, 2; { .reg .u32 x; mov.u32 x, 32; } mul.lo.u32 %0, %1, x; }"
      : "=r"(r) : "r"(t));
  o[t] = s[r]; //~ shared load 2/1 exact
}

__global__ void spanning(float *o, int n) { //~ kernel ok
  SETUP;
  asm volatile("{ .reg .pred few;");
  asm volatile("setp.lt.u32 few, %0, 8;" ::"r"(t));
  for (int i = 0; i < n; ++i)
    asm volatile("@few ld.shared.f32 %0, [%1];" : "+f"(v) : "r"(base + t * 128)); //~ shared load 8/1
  asm volatile("@!few st.shared.f32 [%1], %0; }" ::"f"(v), "r"(base + t * 128));  //~ shared store 24/1
}

__global__ void leaving(float *o) {
  if (threadIdx.x >= 16)
    asm volatile("exit;");
  o[threadIdx.x * 64] = 0; //~ global store 16/2 exact
  asm volatile("{ .reg .pred p; setp.hs.u32 p, %0, 8; @p exit; }" ::"r"(threadIdx.x));
  o[threadIdx.x * 128] = 1; //~ global store 8/1 exact
}

__global__ void elected(float *o) {
  unsigned leads = 0;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }" : "=r"(leads));
  if (leads) //~ branch boundary thread-dependent
    o[threadIdx.x * 64] = 0; //~ global store 1/1 exact
}

__global__ void arithmetic(float *o) {
  SETUP;
  asm("lop3.b32 %0, %1, 7, 64, %2;" : "=r"(r) : "r"(t), "n"((0xf0 & 0xcc) | 0xaa));
  v += s[r * 32]; //~ shared load 8/1 exact
  asm("lop3.b32 %0, 3, %1, 0, 0xCA;" : "=r"(r) : "r"(t));
  v += s[r * 32]; //~ shared load 4/1 exact
  asm("bfe.u32 %0, %1, 1, 1;" : "=r"(r) : "r"(t));
  v += s[r * 32]; //~ shared load 2/1 exact
  asm("bfi.b32 %0, %1, 0, 5, 3;" : "=r"(r) : "r"(t));
  v += s[r]; //~ shared load 8/1 exact
  // A shift by the whole width, or more, leaves nothing.
  asm("shr.u32 %0, 255, %1;" : "=r"(r) : "r"(t * 8));
  v += s[r * 32]; //~ shared load 2/1 exact
  asm("min.u32 %0, %1, 4;" : "=r"(r) : "r"(t));
  v += s[r * 32]; //~ shared load 5/1 exact
  asm("{ .reg .b16 lo, hi; mov.b32 {lo, hi}, %1; cvt.u32.u16 %0, hi; }" : "=r"(r) : "r"(t << 14));
  v += s[r * 32]; //~ shared load 8/1 exact
  asm("mul.hi.u32 %0, %1, 0x40000000;" : "=r"(r) : "r"(t));
  v += s[r * 32]; //~ shared load 8/1 exact
  asm("prmt.b32 %0, %1, 0, 0x4440;" : "=r"(r) : "r"(t));
  o[t] = v + s[r]; //~ shared load ?/? unknown
}

__global__ void immediates(float *o) {
  SETUP;
  float w;
  asm volatile("ld.global.f32 %0, [%1 + (%2 - 1) * 4];" : "=f"(v) : "l"(o + t), "n"(2)); //~ global load 5/4
  asm volatile("ld.shared.v%3.f32 {%0, %1}, [%2 + 4*8];" //~ shared load width=8 2/2
               : "=f"(v), "=f"(w) : "r"(base + t * 8), "n"(2));
}

__global__ void copies(const float *in) {
  SETUP;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" //~ global load 2/1 //~ cp-async 4/4
               ::"r"(base + t * 16), "l"(in + t * 64), "r"(t < 2 ? 16 : 0));
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 2; cp.async.cg.shared.global [%0], [%1], 16, p; }"
               //~ global load 30/15
               ::"r"(base + t * 16), "l"(in + t * 64), "r"(t));
  // A cache policy is no size.
  asm volatile("cp.async.cg.shared.global.L2::cache_hint [%0], [%1], 16, %2;" //~ global load 32/16
               ::"r"(base + t * 16), "l"(in + t * 64), "l"(0ULL));
}

__global__ void matrices(float *o) {
  SETUP;
  unsigned x[8];
  const unsigned row = base + (t < 8 ? t * 16 : t * 128);
  asm volatile("ldmatrix.sync.aligned.m8n16.x1.shared.b8x16.b4x16_p64 {%0}, [%1];" //~ ldmatrix 1/1
               : "=r"(r) : "r"(row));
  asm volatile("ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8 {%0, %1}, [%2];" //~ ldmatrix 9/2
               : "=r"(x[0]), "=r"(x[1]) : "r"(row));
  asm volatile("wmma.load.a.sync.aligned.row.m16n16k16.shared.bf16 {%0, %1, %2, %3}, [%4], 64;"
               //~ ldmatrix s 32/4
               : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3]) : "r"(base));
  asm volatile("wmma.load.a.sync.aligned.row.m16n16k16.shared.bf16 {%0, %1, %2, %3}, [%4];"
               //~ ldmatrix s 8/4
               : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3]) : "r"(base));
}

__global__ void multicast(float *o) {
  float v;
  asm volatile("multimem.ld_reduce.global.add.f32 %0, [%1];" : "=f"(v) : "l"(o + threadIdx.x)); //~ load 4/4
  asm volatile("multimem.st.global.f32 [%1], %0;" ::"f"(v), "l"(o + threadIdx.x * 2));          //~ store 8/4
  asm volatile("multimem.red.global.add.f32 [%1], %0;" ::"f"(v), "l"(o + threadIdx.x));         //~ atomic
}

__global__ void spaces(float *o) {
  SETUP;
  if (__isShared(s) && !__isShared(o))
    o[t] = 0; //~ global store runs=1
  else
    o[t * 2] = 0; //~ no global store
}

__global__ void unknown() { //~ kernel partial: `transmogrify.b32`
  asm volatile("transmogrify.b32 %0;" ::"r"(threadIdx.x));
}

__global__ void calling() { //~ kernel partial: `call.uni`
  asm volatile("call.uni elsewhere;");
}

__global__ void far_jump(float *o) { //~ kernel partial: `bra`
  asm volatile("bra LATER;");
  o[0] = 0;
  asm volatile("LATER:");
}

__device__ void bulk_zero(void *, unsigned long, unsigned long) asm("llvm.nvvm.st.bulk");
__global__ void unknown_intrinsic() { //~ kernel partial: `llvm.nvvm.st.bulk`
  __shared__ float s[64];
  bulk_zero(s, 256, 0);
}

__global__ void harmless(float *o) { //~ kernel ok
  asm volatile("// a comment\n nanosleep.u32 20; prefetch.global.L2 [%0];" ::"l"(o)); //~ no load
  asm volatile("" ::: "memory");
}
