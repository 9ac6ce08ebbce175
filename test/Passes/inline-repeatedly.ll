; A recursion on constants is followed to its end.
; RUN: warplint-opt -passes=inline-repeatedly,instsimplify %s | FileCheck %s

define i32 @log2(i32 %n) {
  %last = icmp ule i32 %n, 1
  br i1 %last, label %end, label %more
end:
  ret i32 0
more:
  %half = lshr i32 %n, 1
  %rest = call i32 @log2(i32 %half)
  %sum = add i32 %rest, 1
  ret i32 %sum
}

; CHECK-LABEL: @k(
; CHECK-NOT: call
; CHECK: store i32 5, ptr %p
define ptx_kernel void @k(ptr %p) {
  %bits = call i32 @log2(i32 32)
  store i32 %bits, ptr %p
  ret void
}
