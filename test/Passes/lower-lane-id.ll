; Two reads become one, and other assembly stays.
; RUN: warplint-opt -passes=lower-lane-id,early-cse %s | FileCheck %s

; CHECK: %a = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
; CHECK-NEXT: %c = call i32 asm "mov.u32 $0, %laneid; add.u32 $0, $0, 1;"
; CHECK-NEXT: add i32 %a, %a
define ptx_kernel i32 @k() {
  %a = call i32 asm "mov.u32 $0, %laneid;", "=r"()
  %b = call i32 asm sideeffect "mov.s32 $0,%laneid;", "=r"()
  %c = call i32 asm "mov.u32 $0, %laneid; add.u32 $0, $0, 1;", "=r"()
  %sum = add i32 %a, %b
  %all = add i32 %sum, %c
  ret i32 %all
}
