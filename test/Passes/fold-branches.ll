; A constant branch goes. An open one stays, where SimplifyCFG would make a select.
; RUN: warplint-opt -passes=fold-branches %s | FileCheck %s

; CHECK-LABEL: @k(
; CHECK-NEXT: entry:
; CHECK-NEXT: br i1 %open
; CHECK-NOT: store
; CHECK: phi i32
define i32 @k(ptr %p, i1 %open) {
entry:
  br i1 false, label %never, label %test
never:
  store i32 0, ptr %p
  br label %test
test:
  br i1 %open, label %one, label %join
one:
  br label %join
join:
  %x = phi i32 [ 1, %one ], [ 2, %test ]
  ret i32 %x
}
