; Arithmetic on an undefined value reads it. Building a word from parts does not.
; RUN: warplint-opt -passes=mark-unwritten %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @k(
; CHECK-NEXT: [[MARK:%.*]] = freeze i32 undef, !warplint.evidence
; CHECK-NEXT: %sum = add i32 [[MARK]], %x
; CHECK-NEXT: %part = and i32 undef, 255
define i32 @k(i32 %x) {
  %sum = add i32 undef, %x
  %part = and i32 undef, 255
  %word = or i32 %part, %sum
  ret i32 %word
}
