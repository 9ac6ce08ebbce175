version: 1
arch: [sm_80]
headers: builtin
flags: [-DFACTOR=1]
prepend: [prelude.h]
exclude: [skipped/]
budget: {registers: 255, spill-bytes: 4096, local-bytes: 4096, shared-bytes: 48KiB, min-occupancy: 1%}
rules:
  bank-conflict: warning
  uncoalesced-access: warning
  divergent-branch: warning
  divergent-barrier: error
  atomic-contention: warning
  divergent-constant-read: warning
  redundant-global-load: note
  partial-warp: warning
  register-spill: warning
  local-memory: warning
  low-occupancy: note
  invalid-launch: error
  budget-exceeded: error
  ambiguous-memory-space: note
  not-analysed: note
  compile-error: error
  unused-suppression: warning
  host-code: note
  toolkit-headers: note
  compile-flags: note
thresholds:
  conflict-degree: 3
  conflict-share: 0.4
  coalescing-efficiency: 0.22
  coalescing-share: 0.35
  least-traffic-share: 0.05
  idle-share: 0.08
  split-instructions: 40
  atomic-lanes: 8
  constant-addresses: 4
  unused-lane-share: 0.1
  spill-bytes: 16
  local-bytes: 512
  local-share: 0.1
  occupancy: 0.3

overrides:
  - paths: [budget-exceeded.cu]
    budget: {shared-bytes: 16KiB, min-occupancy: off}
  - paths: [compile-flags.cu]
    flags: [-G]
  - paths: [configured.cu]
    arch: h100
    headers: auto
    flags: [-UFACTOR, -DFACTOR=2]
    prepend: prelude.h
    rules: {uncoalesced-access: off}
    thresholds: {conflict-degree: 2}

kernels:
  - name: "gather*"
    paths: configured.cu
    block: 64x1
    grid: 8
    shared: 8192
    arguments: {n: 16}
    instantiate: ["float, 32"]
    budget: {shared-bytes: 4096}
