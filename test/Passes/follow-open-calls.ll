; A call through a pointer runs each function of its type whose address is taken.
; RUN: warplint-opt -passes='follow-open-calls,print<gaps>' %s \
; RUN:   | FileCheck %s --implicit-check-not='another file'
; RUN: warplint-opt -passes='follow-open-calls,print<gaps>' -rdc %s | FileCheck %s --check-prefix=RDC

@table = global ptr @taken

define void @taken(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define void @not_taken(ptr %p) {
  store i32 2, ptr %p
  ret void
}

; RDC: with -rdc the target may be in another file
; CHECK-LABEL: @k(
; CHECK-NOT: store i32 2
; CHECK: store i32 1, ptr %p
; CHECK-NOT: store i32 2
define ptx_kernel void @k(ptr %p) {
  %target = load ptr, ptr @table
  call void %target(ptr %p)
  ret void
}
