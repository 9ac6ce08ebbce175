; A struct comes by value, and a pointer no longer goes through an integer.
; RUN: warplint-opt -passes=expose-amdgcn-parameters -arch=gfx942 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: byval({ i32, i32 })
; CHECK: [[CAST:%.*]] = addrspacecast ptr addrspace(1) %p to ptr
; CHECK: store i32 0, ptr [[CAST]]
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(4) byref({ i32, i32 }) %s) {
  %number = ptrtoint ptr addrspace(1) %p to i64
  %generic = inttoptr i64 %number to ptr
  store i32 0, ptr %generic
  ret void
}
