; A copy of unknown length is a load and a store of single bytes.
; RUN: warplint-opt -passes=mark-intrinsic-accesses %s | FileCheck %s

; CHECK-LABEL: @k(
; CHECK-COUNT-2: @warplint.access(ptr {{.*}}, i1 true, i32 {{[0-9]+}}, i32 1,
; CHECK-NOT: call {{.*}}@warplint.access
define void @k(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 %n, i1 false)
  ret void
}
