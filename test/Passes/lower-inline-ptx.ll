; Arithmetic becomes IR, an access a marker, and a jump a branch.
; RUN: warplint-opt -passes=lower-inline-ptx %s | FileCheck %s

; CHECK-LABEL: @k(
; CHECK: [[SUM:%.*]] = add i32 %x, 4
; CHECK: store i32 [[SUM]]
; CHECK: call i64 @warplint.access(
; CHECK: br i1
; CHECK: phi i32 [ %x, {{.*}} ], [ 0,
; CHECK-NOT: asm
define void @k(ptr %p, i32 %x) {
  %sum = call i32 asm "add.u32 $0, $1, 4;", "=r,r"(i32 %x)
  store i32 %sum, ptr %p
  %data = call i32 asm "ld.global.u32 $0, [$1];", "=r,l"(ptr %p)
  %either = call i32 asm "{ .reg .pred p; setp.eq.u32 p, $0, 1; @p bra L; mov.u32 $0, 0; L: }", "=r,0"(i32 %x)
  store i32 %either, ptr %p
  ret void
}

; An intrinsic is the PTX that it stands for: here a load, a store and an event.
; CHECK-LABEL: @copy(
; CHECK-COUNT-2: @warplint.access(ptr {{.*}}, i1 true, i32 {{[0-9]+}}, i32 16,
; CHECK-NEXT: @warplint.sync(
; CHECK-NEXT: ret void
define void @copy(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call void @llvm.nvvm.cp.async.cg.shared.global.16(ptr addrspace(3) %to, ptr addrspace(1) %from)
  call void @llvm.nvvm.cp.async.wait.all()
  ret void
}
