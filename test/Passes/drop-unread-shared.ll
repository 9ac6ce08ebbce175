; Only the store to the array that nothing reads goes.
; RUN: warplint-opt -passes=drop-unread-shared %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@unread = addrspace(3) global i32 undef
@read = addrspace(3) global i32 undef

; CHECK-LABEL: @k(
; CHECK-NEXT: store i32 2, ptr addrspace(3) @read
define i32 @k() {
  store i32 1, ptr addrspace(3) @unread
  store i32 2, ptr addrspace(3) @read
  %x = load i32, ptr addrspace(3) @read
  ret i32 %x
}
