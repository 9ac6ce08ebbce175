; The markers go, and a freeze that is none stays.
; RUN: warplint-opt -passes=mark-unused-loads,mark-unwritten,drop-evidence %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @k(
; CHECK-NEXT: %unused = load
; CHECK-NEXT: %own = freeze i32 %x
; CHECK-NEXT: %sum = add i32 undef, %own
define i32 @k(ptr %p, i32 %x) {
  %unused = load i32, ptr %p
  %own = freeze i32 %x
  %sum = add i32 undef, %own
  ret i32 %sum
}
