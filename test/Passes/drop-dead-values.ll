; A cycle of values that nothing uses goes, and the branch that is left with no work stays.
; RUN: warplint-opt -passes=drop-dead-values %s | FileCheck %s

; CHECK-LABEL: loop:
; CHECK-NEXT: br i1 %again
define void @k(ptr %p, i1 %again) {
entry:
  br label %loop
loop:
  %sum = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = load i32, ptr %p
  %next = add i32 %sum, %x
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
