; A small array that is read at a run-time index becomes values, and a large one stays.
; RUN: warplint-opt -passes=promote-indexed-arrays %s | FileCheck %s

; CHECK-LABEL: @small(
; CHECK-NOT: {{alloca|load}}
define float @small(i32 %i, float %x) {
  %own = alloca [2 x float], align 4
  store float %x, ptr %own
  %second = getelementptr inbounds [2 x float], ptr %own, i64 0, i64 1
  store float 1.0, ptr %second
  %cell = getelementptr inbounds [2 x float], ptr %own, i32 0, i32 %i
  %read = load float, ptr %cell
  ret float %read
}

; CHECK-LABEL: @large(
; CHECK: alloca [1024 x float]
define float @large(i32 %i, float %x) {
  %own = alloca [1024 x float], align 4
  store float %x, ptr %own
  %second = getelementptr inbounds [1024 x float], ptr %own, i64 0, i64 1
  store float 1.0, ptr %second
  %cell = getelementptr inbounds [1024 x float], ptr %own, i32 0, i32 %i
  store float 2.0, ptr %cell
  %read = load float, ptr %second
  ret float %read
}
