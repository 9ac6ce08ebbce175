; An access past a local array is marked before SROA drops it.
; RUN: warplint-opt -passes=mark-overruns %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @k(
; CHECK-NOT: fake.use
; CHECK: store i32 1
; CHECK-NEXT: @llvm.fake.use(i1 true){{.*}} !warplint.evidence
; CHECK-NEXT: store i32 2
define void @k() {
  %own.var. = alloca [4 x i32]
  %last = getelementptr i8, ptr %own.var., i64 12
  %past = getelementptr i8, ptr %own.var., i64 16
  store i32 1, ptr %last
  store i32 2, ptr %past
  ret void
}
