; A cycle with two entries gets one. A function with none keeps its switch.
; RUN: warplint-opt -passes=make-reducible %s | FileCheck %s

; CHECK-LABEL: @two_entries(
; CHECK: irr.guard:
define void @two_entries(i1 %first, i1 %again) {
  br i1 %first, label %a, label %b
a:
  br label %b
b:
  br i1 %again, label %a, label %exit
exit:
  ret void
}

; CHECK-LABEL: @plain(
; CHECK: switch
define void @plain(i32 %x) {
  switch i32 %x, label %other [ i32 1, label %one ]
one:
  ret void
other:
  ret void
}
