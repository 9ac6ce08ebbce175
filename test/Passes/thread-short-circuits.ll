; A false first half goes straight to the exit, unless the value has another use.
; RUN: warplint-opt -passes=thread-short-circuits %s | FileCheck %s

; CHECK-LABEL: @both(
; CHECK: br i1 %a, label %second, label %exit
define void @both(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %test
second:
  br label %test
test:
  %and = phi i1 [ false, %entry ], [ %b, %second ]
  br i1 %and, label %body, label %exit
body:
  ret void
exit:
  ret void
}

; CHECK-LABEL: @value_is_used(
; CHECK: br i1 %a, label %second, label %test
define i1 @value_is_used(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %test
second:
  br label %test
test:
  %and = phi i1 [ false, %entry ], [ %b, %second ]
  br i1 %and, label %body, label %exit
body:
  ret i1 %and
exit:
  ret i1 false
}
