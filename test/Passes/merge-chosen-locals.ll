; Variables that one pointer chooses between become one object, so that the choice is an offset.
; RUN: warplint-opt -passes=merge-chosen-locals %s | FileCheck %s

; CHECK-LABEL: define void @k(
; CHECK-NEXT: [[BOTH:%.*]] = alloca { i32, i32 }
; CHECK-COUNT-2: getelementptr {{.*}} { i32, i32 }, ptr [[BOTH]]
; CHECK-NEXT: %alone = alloca i32
; CHECK-NEXT: select
define void @k(i1 %first) {
  %x = alloca i32
  %y = alloca i32
  %alone = alloca i32
  %chosen = select i1 %first, ptr %x, ptr %y
  store i32 1, ptr %chosen
  store i32 2, ptr %alone
  ret void
}
