; The copies of the outer loop give the inner one its bound, and then the array is values.
; RUN: warplint-opt -passes=unroll-repeatedly %s | FileCheck %s

; CHECK-LABEL: @k(
; CHECK-NOT: {{phi|alloca}}
; CHECK-COUNT-3: store volatile
; CHECK-NOT: {{phi|store}}
define void @k(ptr %p) {
entry:
  %own = alloca [2 x i32]
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %cell = getelementptr i32, ptr %own, i32 %i
  store i32 %i, ptr %cell
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %x = load i32, ptr %cell
  store volatile i32 %x, ptr %p
  %j.next = add i32 %j, 1
  %again = icmp sle i32 %j.next, %i
  br i1 %again, label %inner, label %latch
latch:
  %i.next = add i32 %i, 1
  %more = icmp slt i32 %i.next, 2
  br i1 %more, label %outer, label %exit
exit:
  ret void
}
