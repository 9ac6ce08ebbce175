; A loop counts from zero if its loaded start cancels out of its test. Other loops stay.
; RUN: warplint-opt -passes=rebase-counters %s | FileCheck %s

; CHECK-LABEL: define void @k(
; CHECK-LABEL: one_length:
; CHECK: [[COUNT:%count[.a-z0-9]*]] = phi i32 {{.*}}[ 0, %entry ]
; CHECK: %more = icmp slt i32 [[COUNT]], %n
; CHECK-LABEL: own_length:
; CHECK: %again = icmp slt i32 %k, %twice

define void @k(ptr %in, i32 %n) {
entry:
  %first = load i32, ptr %in
  %end = add nsw i32 %first, %n
  %twice = mul nsw i32 %first, 2
  br label %one_length
one_length:
  %j = phi i32 [ %first, %entry ], [ %j.next, %one_length ]
  %j.next = add nsw i32 %j, 1
  %more = icmp slt i32 %j, %end
  br i1 %more, label %one_length, label %between
between:
  br label %own_length
own_length:
  %k = phi i32 [ %first, %between ], [ %k.next, %own_length ]
  %k.next = add nsw i32 %k, 1
  %again = icmp slt i32 %k, %twice
  br i1 %again, label %own_length, label %done
done:
  ret void
}
