; A load whose value nothing uses would be dropped, and its bug with it.
; RUN: warplint-opt -passes=mark-unused-loads %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @k(
; CHECK-NEXT: %unused = load
; CHECK-NEXT: @llvm.fake.use(i32 %unused)
; CHECK-NEXT: %used = load
; CHECK-NEXT: ret
define i32 @k(ptr %p, ptr %q) {
  %unused = load i32, ptr %p
  %used = load i32, ptr %q
  ret i32 %used
}
