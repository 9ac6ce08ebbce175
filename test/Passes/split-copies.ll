; A float4 moves in one piece and a float3 in three. A copy of unknown length stays.
; RUN: warplint-opt -passes=split-copies %s | FileCheck %s

; CHECK: load <4 x i32>
; CHECK: store <4 x i32>
; CHECK-COUNT-3: load i32
; CHECK-COUNT-3: store i32
; CHECK: store <2 x i32> zeroinitializer
; CHECK: call void @llvm.memcpy{{.*}}i64 %n
define void @k(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 16, i1 false)
  call void @llvm.memcpy(ptr align 4 %to, ptr align 4 %from, i64 12, i1 false)
  call void @llvm.memset(ptr align 8 %to, i8 0, i64 8, i1 false)
  call void @llvm.memcpy(ptr %to, ptr %from, i64 %n, i1 false)
  ret void
}
