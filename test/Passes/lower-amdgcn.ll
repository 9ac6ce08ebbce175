; Indices become the executor's built-ins, and the wave's size is the target's.
; RUN: warplint-opt -passes=lower-amdgcn -arch=gfx942 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: call {{.*}}@llvm.nvvm.read.ptx.sreg.tid.y()
; CHECK: store i32 64,
; CHECK: call float @llvm.amdgcn.rcp
define amdgpu_kernel void @k(ptr addrspace(1) %p, float %x) {
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %lanes = call i32 @llvm.amdgcn.wavefrontsize()
  store i32 %lanes, ptr addrspace(1) %p
  %inverse = call float @llvm.amdgcn.rcp.f32(float %x)
  ret void
}
