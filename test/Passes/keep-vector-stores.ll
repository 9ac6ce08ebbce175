; An aligned copy out of a variable becomes one store. Other copies wait for split-copies.
; RUN: warplint-opt -passes=keep-vector-stores %s | FileCheck %s

; CHECK: store <4 x i32> {{.*}}, align 16
; CHECK-NEXT: memcpy{{.*}}align 4 %out
; CHECK-NEXT: memcpy{{.*}}align 16 %v, ptr align 16 %out
define void @k(ptr %out) {
  %v = alloca [4 x float], align 16
  call void @llvm.memcpy(ptr align 16 %out, ptr align 16 %v, i64 16, i1 false)
  call void @llvm.memcpy(ptr align 4 %out, ptr align 4 %v, i64 12, i1 false)
  call void @llvm.memcpy(ptr align 16 %v, ptr align 16 %out, i64 16, i1 false)
  ret void
}
