// Integer intrinsics give the documented values, in code that folds.
// RUN: %builtin %ir %s | FileCheck %s

// A wrong or unfolded result leaves a call behind.
// CHECK-LABEL: define {{.*}} @values
// CHECK-NEXT: ret void
__device__ void wrong(int line);
#define SAME(a, b) if ((a) != (b)) wrong(__LINE__)
extern "C" __global__ void values() {
  SAME(min(-1, 2), -1);
  SAME(min(-1, 2u), 2u);
  SAME(max(1ll << 40, 2ll), 1ll << 40);
  SAME(abs(-5), 5);
  SAME(__mul24(0x1000003, -5), -15);
  SAME(__umul24(0x1000003, 5), 15u);
  SAME(__mulhi(-2, 1 << 30), -1);
  SAME(__umulhi(1u << 31, 6), 3u);
  SAME(__popc(0xf0f), 8);
  SAME(__clz(0), 32);
  SAME(__clzll(1), 63);
  SAME(__ffs(0), 0);
  SAME(__ffs(8), 4);
  SAME(__brev(3), 0xc0000000u);
  SAME(__byte_perm(0x33221100, 0x77665544, 0x0572), 0x00557722u);
  SAME(__funnelshift_l(0x80000000, 1, 33), 3u);
  SAME(__funnelshift_lc(7, 1, 40), 7u);
  SAME(__funnelshift_r(2, 1, 1), 0x80000001u);
  SAME(__nv_bswap32(0x11223344), 0x44332211u);
  SAME(__hadd(0x7fffffff, 1), 0x40000000);
  SAME(__rhadd(1, 2), 2);
  SAME(__sad(-3, 4, 1), 8u);
  SAME(__float2int_rn(2.5f), 2);
  SAME(__float2int_ru(2.25f), 3);
  SAME(__double2hiint(1.0), 0x3ff00000);
}
