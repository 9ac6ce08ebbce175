; A call that may touch memory is a gap. The device's runtime and pure functions are not.
; RUN: warplint-opt -passes='record-opaque-calls,print<gaps>' -disable-output %s | FileCheck %s

declare void @_Z6helperPf(ptr)
declare i32 @vprintf(ptr, ptr)
declare i32 @pure() memory(none)

; CHECK: print<gaps> of 'k':
; CHECK-NEXT: it calls `helper`, which has no device code in this file
; CHECK-NOT: it calls
define void @k(ptr %p) {
  call void @_Z6helperPf(ptr %p)
  call i32 @vprintf(ptr %p, ptr null)
  call i32 @pure()
  ret void
}
