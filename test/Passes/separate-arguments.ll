; Only the struct that is written gets a copy.
; RUN: warplint-opt -passes=separate-arguments %s | FileCheck %s

; CHECK: %written.copy = alloca
; CHECK-NOT: alloca
; CHECK: load i32, ptr %read, {{.*}}!invariant.load
; CHECK: store i32 %x, ptr %written.copy
define ptx_kernel void @k(ptr byval({ i32 }) %read, ptr byval({ i32 }) %written) {
  %x = load i32, ptr %read
  store i32 %x, ptr %written
  ret void
}
