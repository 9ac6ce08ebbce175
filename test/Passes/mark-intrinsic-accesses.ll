; An asynchronous copy is a load and a store of 16 bytes. Waiting for it is no access.
; RUN: warplint-opt -passes=mark-intrinsic-accesses %s | FileCheck %s

; CHECK-LABEL: @k(
; CHECK-COUNT-2: @warplint.access(ptr {{.*}}, i1 true, i32 {{[0-9]+}}, i32 16,
; CHECK-NOT: call {{.*}}@warplint.access
define void @k(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call void @llvm.nvvm.cp.async.cg.shared.global.16(ptr addrspace(3) %to, ptr addrspace(1) %from)
  call void @llvm.nvvm.cp.async.wait.all()
  ret void
}
