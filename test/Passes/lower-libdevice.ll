; Integer functions become arithmetic, and the others are marked as pure.
; RUN: warplint-opt -passes=lower-libdevice %s | FileCheck %s

declare i32 @__nv_min(i32, i32)
declare float @__nv_sinf(float)

; CHECK-LABEL: define {{.*}}@k(
; CHECK: @llvm.smin.i32(i32 %n, i32 7)
; CHECK: call float @__nv_sinf(float %x) [[PURE:#[0-9]+]]
; CHECK: attributes [[PURE]] = {{.*}}memory(none)
define void @k(i32 %n, float %x) {
  %least = call i32 @__nv_min(i32 %n, i32 7)
  %sine = call float @__nv_sinf(float %x)
  ret void
}
