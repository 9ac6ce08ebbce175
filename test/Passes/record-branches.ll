; A branch that is folded away is in the profile only if it was recorded first.
; RUN: warplint-opt -number-lines -disable-output %s \
; RUN:   -passes='record-branches,fold-branches,lower-for-executor,print<profile>' | FileCheck %s
; RUN: warplint-opt -number-lines -disable-output %s \
; RUN:   -passes='fold-branches,lower-for-executor,print<profile>' | not grep 'branch uniform'

; CHECK: 1:1 branch uniform
define ptx_kernel void @k() {
  br i1 true, label %yes, label %no
yes:
  ret void
no:
  ret void
}
