# warplint spreads files over the cores itself, and one call reports a shared header once.
- id: warplint
  name: warplint
  description: Find bugs and slow code in GPU kernels
  entry: utils/ci/pre-commit.sh
  language: script
  files: (?i)\.(cu|cuh|cl|hip|h|hh|hpp|hxx|inl|c|cc|cpp|cxx|py|opencl|ocl|clc|clh|kernel)$
  require_serial: true
- id: warplint-pinned
  name: warplint
  description: The same, always with a build of the pinned revision
  entry: utils/ci/pre-commit.sh --pinned
  language: script
  files: (?i)\.(cu|cuh|cl|hip|h|hh|hpp|hxx|inl|c|cc|cpp|cxx|py|opencl|ocl|clc|clh|kernel)$
  require_serial: true
