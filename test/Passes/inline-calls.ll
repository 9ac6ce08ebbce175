; Calls with a body go, even under noinline. A recursive one is inlined once.
; RUN: warplint-opt -passes=inline-calls %s | FileCheck %s

declare void @elsewhere()

define void @leaf(ptr %p) noinline {
  store i32 1, ptr %p
  ret void
}

define void @again(ptr %p) {
  call void @leaf(ptr %p)
  call void @again(ptr %p)
  ret void
}

; CHECK-LABEL: @k(
; CHECK-NEXT: store i32 1, ptr %p
; CHECK-NEXT: call void @again(ptr %p)
; CHECK-NEXT: call void @elsewhere()
; CHECK-NEXT: ret void
define ptx_kernel void @k(ptr %p) {
  call void @again(ptr %p)
  call void @elsewhere()
  ret void
}
