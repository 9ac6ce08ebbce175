; A built-in's body moves aside, and an ordinary function keeps its own.
; RUN: warplint-opt -passes=hide-builtin-bodies -arch=gfx942 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: define i32 @body.warplint.warp.uniform(
define i32 @warplint.warp.uniform(i32 %x) {
  ret i32 %x
}

; CHECK: define i32 @helper(
define i32 @helper(i32 %x) {
  ret i32 %x
}

; CHECK-LABEL: @k(
; CHECK: call i32 @warplint.warp.uniform(
; CHECK: call i32 @helper(
; CHECK: declare i32 @warplint.warp.uniform(
define amdgpu_kernel void @k(i32 %x) {
  %a = call i32 @warplint.warp.uniform(i32 %x)
  %b = call i32 @helper(i32 %a)
  ret void
}
