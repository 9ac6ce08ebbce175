; RUN: warplint-opt -passes=drop-parameter-copies %s | FileCheck %s

; CHECK-LABEL: @only_read
; CHECK-NOT: memcpy
; CHECK: getelementptr i32, ptr %p, i32 %i
define ptx_kernel i32 @only_read(ptr byval([8 x i32]) %p, i32 %i) {
  %copy = alloca [8 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %p, i64 32, i1 false)
  %at = getelementptr i32, ptr %copy, i32 %i
  %x = load i32, ptr %at
  ret i32 %x
}

; CHECK-LABEL: @written_later
; CHECK: load i32, ptr %copy
define ptx_kernel i32 @written_later(ptr byval([8 x i32]) %p) {
  %copy = alloca [8 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %p, i64 32, i1 false)
  store i32 0, ptr %p
  %x = load i32, ptr %copy
  ret i32 %x
}
