; Halves of a word that is also moved whole become its elements. Other halves stay.
; RUN: warplint-opt -passes=pack-fragments %s | FileCheck %s

; CHECK: insertelement <2 x i16> {{.*}}, i64 1
; CHECK: load i32
; CHECK: store half %x, ptr %alone
; CHECK: extractelement <2 x i16> {{.*}}, i64 0
define void @k(ptr %out, half %x) {
  %tile = alloca [4 x half], align 4
  %high = getelementptr i8, ptr %tile, i64 2
  %alone = getelementptr i8, ptr %tile, i64 4
  store half %x, ptr %high
  %word = load i32, ptr %tile
  store half %x, ptr %alone
  %low = load half, ptr %tile
  store i32 %word, ptr %out
  store half %low, ptr %out
  ret void
}
