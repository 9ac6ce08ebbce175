; A field is found through two levels, unless nothing put it there.
; RUN: warplint-opt -passes=forward-fields %s | FileCheck %s

; CHECK: %other = extractvalue
; CHECK: add i32 %x, %other
define i32 @k({ { i32, i32 } } %given, i32 %x) {
  %built = insertvalue { { i32, i32 } } %given, i32 %x, 0, 1
  %base = extractvalue { { i32, i32 } } %built, 0
  %field = extractvalue { i32, i32 } %base, 1
  %other = extractvalue { i32, i32 } %base, 0
  %sum = add i32 %field, %other
  ret i32 %sum
}
