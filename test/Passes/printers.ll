; Each analysis prints. Lanes below 16 store with a stride of four words.
; RUN: warplint-opt -number-lines -disable-output -block=32 %s -passes='flatten-kernel,print<resources>,lower-for-executor,print<program>,print<trace>,print<profile>' \
; RUN:   | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: print<resources> of 'k':
; CHECK-NEXT: registers {{[0-9]+}} ({{.*}}), capped at 255 by hardware
; CHECK: frame 0, spill stores 0, spill loads 0

; CHECK-LABEL: print<program> of 'k':
; CHECK-NEXT: block %entry branches on %low and joins at %exit
; CHECK: store volatile
; CHECK-NEXT: request store width=4

; CHECK-LABEL: print<trace> of 'k':
; CHECK-NEXT: warp 0
; CHECK-NEXT: :3:1 branch decided lanes=0xffffffff taken=0xffff diverges
; CHECK-NEXT: :6:1 shared store `tile` width=4 runs=1 cost=2/1 exact lanes=0xffff offsets=[0, 16, 32,
; CHECK-NEXT: :7:1 barrier lanes=0xffff

; CHECK-LABEL: print<profile> of 'k':
; CHECK-NEXT: 6:1 shared store `tile` width=4 exact cost=2/1 runs=1
; CHECK-NEXT: 3:1 branch boundary
; CHECK-NEXT: 7:1 missed because of line 3

@tile = addrspace(3) global [2048 x i32] undef

define ptx_kernel void @k() {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %low = icmp ult i32 %t, 16
  br i1 %low, label %write, label %exit
write:
  %index = mul i32 %t, 4
  %cell = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  store volatile i32 0, ptr addrspace(3) %cell
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %exit
exit:
  ret void
}
