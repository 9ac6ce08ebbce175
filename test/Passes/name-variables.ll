; A value takes the name of the user's variable, but not that of Clang's temporary.
; RUN: warplint-opt -passes=name-variables %s | FileCheck %s

; CHECK: %sum.var{{.*}} = add
; CHECK: %product = mul
define void @k(i32 %x) {
  %sum = alloca i32
  %ref.tmp = alloca i32
  %add = add i32 %x, 1
  store i32 %add, ptr %sum
  %product = mul i32 %x, 2
  store i32 %product, ptr %ref.tmp
  ret void
}
