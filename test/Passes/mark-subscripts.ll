; Each index into a row of a shared array is handed to the executor; that of the outermost is not.
; RUN: warplint-opt -passes=mark-subscripts %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [8 x [32 x float]] undef

; CHECK-LABEL: define void @k(
; CHECK-NEXT: %row = getelementptr
; CHECK-NEXT: call void {{.*}}subscript{{.*}}(i64 %x, {{.*}}@tile
; CHECK-NEXT: %cell = getelementptr
; CHECK-NEXT: %other = getelementptr
define void @k(ptr %p, i64 %x, i64 %y) {
  %row = getelementptr [8 x [32 x float]], ptr addrspace(3) @tile, i64 0, i64 %y
  %cell = getelementptr [32 x float], ptr addrspace(3) %row, i64 0, i64 %x
  %other = getelementptr [32 x float], ptr %p, i64 0, i64 %x
  ret void
}
