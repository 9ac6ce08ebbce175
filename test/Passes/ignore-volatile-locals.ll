; A variable loses `volatile` on NVIDIA alone, and memory never does.
; RUN: warplint-opt -passes=ignore-volatile-locals %s | FileCheck %s
; RUN: (echo 'target triple = "amdgcn-amd-amdhsa"'; cat %s) \
; RUN:   | warplint-opt -passes=ignore-volatile-locals -arch=gfx942 | FileCheck %s --check-prefix=AMD

; CHECK: store i32 1, ptr addrspace(5) %own
; CHECK: store volatile i32 2, ptr %p
; AMD: store volatile i32 1
define void @k(ptr %p) {
  %own = alloca i32, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %own
  store volatile i32 2, ptr %p
  ret void
}
