; Built-ins that bear on addresses are lowered, and those that only compute stay.
; RUN: warplint-opt -passes=lower-opencl %s | FileCheck %s

declare i64 @_Z12get_local_idj(i32)
declare i32 @_Z3minjj(i32, i32)
declare void @_Z7barrierj(i32)
declare float @_Z3sinf(float)

; CHECK-LABEL: define {{.*}}@k(
; CHECK: @llvm.nvvm.read.ptx.sreg.tid.x()
; CHECK: @llvm.umin.i32(i32 %n, i32 7)
; CHECK: @llvm.nvvm.barrier.cta.sync
; CHECK: call float @_Z3sinf(
define ptx_kernel void @k(i32 %n, float %x) {
  %id = call i64 @_Z12get_local_idj(i32 0)
  %least = call i32 @_Z3minjj(i32 %n, i32 7)
  call void @_Z7barrierj(i32 1)
  %sine = call float @_Z3sinf(float %x)
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 3, i32 0}
