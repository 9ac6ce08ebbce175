; What every side of a branch loads first or stores last leaves the branch. Other accesses stay.
; RUN: warplint-opt -passes=merge-arms %s | FileCheck %s

; CHECK-LABEL: define void @k(
; CHECK: [[IN:%.*]] = getelementptr float, ptr %in, i64 %i
; CHECK-NEXT: %x = load float, ptr [[IN]]
; CHECK-NEXT: %y = load float, ptr [[IN]]
; CHECK-NEXT: br i1 %odd
; CHECK-LABEL: right:
; CHECK: %own = load float, ptr %out
; CHECK-NOT: store
; CHECK-LABEL: join:
; CHECK-NEXT: [[VALUE:%.*]] = phi float
; CHECK-COUNT-2: store float [[VALUE]], ptr %out
define void @k(ptr %out, ptr %in, i64 %i, i1 %odd) {
  br i1 %odd, label %left, label %right
left:
  %p = getelementptr float, ptr %in, i64 %i
  %x = load float, ptr %p
  store float %x, ptr %out
  br label %join
right:
  %q = getelementptr float, ptr %in, i64 %i
  %y = load float, ptr %q
  %own = load float, ptr %out
  %sum = fadd float %y, %own
  store float %sum, ptr %out
  br label %join
join:
  ret void
}

; CHECK-LABEL: define void @behind_a_store(
; CHECK-NEXT: br i1 %odd
; CHECK-LABEL: join:
; CHECK-NEXT: ret void
define void @behind_a_store(ptr %out, ptr %in, i1 %odd) {
  br i1 %odd, label %left, label %right
left:
  store float 0.0, ptr %out
  %x = load float, ptr %in
  br label %join
right:
  %y = load float, ptr %in
  store float %y, ptr %out
  br label %join
join:
  ret void
}
