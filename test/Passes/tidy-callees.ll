; Callees are flattened only under a kernel that would be large: f7 makes 4^7 calls.
; RUN: warplint-opt -passes=tidy-callees %s | FileCheck %s

define i32 @f0(i32 %x) {
  ret i32 %x
}

define i32 @f1(i32 %a) {
  %b = call i32 @f0(i32 %a)
  %c = call i32 @f0(i32 %b)
  %d = call i32 @f0(i32 %c)
  %e = call i32 @f0(i32 %d)
  ret i32 %e
}

define i32 @f2(i32 %a) {
  %b = call i32 @f1(i32 %a)
  %c = call i32 @f1(i32 %b)
  %d = call i32 @f1(i32 %c)
  %e = call i32 @f1(i32 %d)
  ret i32 %e
}

define i32 @f3(i32 %a) {
  %b = call i32 @f2(i32 %a)
  %c = call i32 @f2(i32 %b)
  %d = call i32 @f2(i32 %c)
  %e = call i32 @f2(i32 %d)
  ret i32 %e
}

define i32 @f4(i32 %a) {
  %b = call i32 @f3(i32 %a)
  %c = call i32 @f3(i32 %b)
  %d = call i32 @f3(i32 %c)
  %e = call i32 @f3(i32 %d)
  ret i32 %e
}

define i32 @f5(i32 %a) {
  %b = call i32 @f4(i32 %a)
  %c = call i32 @f4(i32 %b)
  %d = call i32 @f4(i32 %c)
  %e = call i32 @f4(i32 %d)
  ret i32 %e
}

define i32 @f6(i32 %a) {
  %b = call i32 @f5(i32 %a)
  %c = call i32 @f5(i32 %b)
  %d = call i32 @f5(i32 %c)
  %e = call i32 @f5(i32 %d)
  ret i32 %e
}

define i32 @f7(i32 %a) {
  %b = call i32 @f6(i32 %a)
  %c = call i32 @f6(i32 %b)
  %d = call i32 @f6(i32 %c)
  %e = call i32 @f6(i32 %d)
  ret i32 %e
}
; CHECK-LABEL: define i32 @f7(
; CHECK-NEXT: ret i32 %a

; CHECK-LABEL: define i32 @small(
; CHECK-NEXT: call i32 @f0(
define i32 @small(i32 %a) {
  %b = call i32 @f0(i32 %a)
  ret i32 %b
}

; CHECK-LABEL: @large_kernel(
; CHECK-NEXT: call i32 @f7(
define ptx_kernel void @large_kernel(i32 %a) {
  %b = call i32 @f7(i32 %a)
  ret void
}

define ptx_kernel void @small_kernel(i32 %a) {
  %b = call i32 @small(i32 %a)
  ret void
}
