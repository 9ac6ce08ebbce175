; The way to a trap goes, and that to a return stays.
; RUN: warplint-opt -passes=drop-fatal-paths %s | FileCheck %s

; CHECK-LABEL: entry:
; CHECK-NEXT: br i1 %done
; CHECK-NOT: unreachable
define void @k(i1 %wrong, i1 %done) {
entry:
  br i1 %wrong, label %fail, label %next
fail:
  call void @llvm.trap()
  unreachable
next:
  br i1 %done, label %early, label %late
early:
  ret void
late:
  ret void
}
