# For .github/workflows/. It expects warplint's sources as a submodule at third_party/warplint.
name: warplint
on:
  # Every pull request can use the build that a run on the default branch has cached.
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  kernels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./third_party/warplint
        with:
          arguments: src --baseline warplint-baseline.json
