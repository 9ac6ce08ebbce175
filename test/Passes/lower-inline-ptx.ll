; Arithmetic becomes IR and a load a marker. A statement with a jump in it stays.
; RUN: warplint-opt -passes=lower-inline-ptx %s | FileCheck %s

; CHECK: [[SUM:%.*]] = add i32 %x, 4
; CHECK: store i32 [[SUM]]
; CHECK: call i64 @warplint.access(
; CHECK: asm sideeffect "again: bra again;"
define void @k(ptr %p, i32 %x) {
  %sum = call i32 asm "add.u32 $0, $1, 4;", "=r,r"(i32 %x)
  store i32 %sum, ptr %p
  %data = call i32 asm "ld.global.u32 $0, [$1];", "=r,l"(ptr %p)
  call void asm sideeffect "again: bra again;", ""()
  ret void
}
