#!/usr/bin/env python3
"""Shows how warplint's time and memory grow with the size of its input, with nothing cached."""

from __future__ import annotations

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def kernel(name: str, body: str) -> str:
    return (
        f"// warplint: block=256\n__global__ void {name}(float *out, const float *in, int n) {{\n"
        "  __shared__ float row[1024];\n  int t = threadIdx.x;\n  float sum = 0;\n"
        f"  row[t] = in[t];\n  __syncthreads();\n{body}  out[t] = sum;\n}}\n"
    )


def statements(count: int) -> str:
    return "".join(
        f"  if (n > {i}) sum += row[(t + {i}) % 1024] * in[{i} * n + t];\n" for i in range(count)
    )


def loops(depth: int, trips: int | str) -> str:
    heads = "".join(f"  for (int k{d} = 0; k{d} < {trips}; ++k{d})\n" for d in range(depth))
    index = " + ".join(f"k{d}" for d in range(depth))
    return f"{heads}    sum += row[(t + {index}) % 1024] * in[{index} + t];\n"


def barriers(count: int) -> str:
    return (
        f"#pragma unroll\n  for (int k = 0; k < {count}; ++k)\n"
        "    if (t < n && (t & 4)) { __syncthreads(); if (t * 32 < k) return; }\n"
    )


def doubling(depth: int) -> str:
    calls = (f"__device__ int f{d + 1}(int x) {{ return f{d}(f{d}(x)); }}\n" for d in range(depth))
    body = kernel("k", f"  sum = f{depth}(t);\n")
    return "__device__ int f0(int x) { return x * x + 1; }\n" + "".join(calls) + body


def hosts(count: int) -> list[str]:
    """One kernel, and files that the launch index has to read."""
    lines = (f"int f{i}(int x) {{ return g{i}(x) + {i}; }}\n" for i in range(300))
    return [kernel("k", ""), *["// host\n" + "".join(lines)] * count]


# Each case's small and large size, and its files for a size.
CASES: dict[str, tuple[int, int, Callable[[int], list[str]]]] = {
    "kernels in a file": (
        50,
        500,
        lambda n: ["".join(kernel(f"k{i}", statements(10)) for i in range(n))],
    ),
    "statements in a kernel": (300, 3000, lambda n: [kernel("k", statements(n))]),
    "files": (10, 100, lambda n: [kernel("k", statements(10))] * n),
    "trips of a loop": (1000, 10**9, lambda n: [kernel("k", loops(1, n))]),
    "nested loops": (2, 8, lambda n: [kernel("k", loops(n, 1000))]),
    "nested loops of unknown length": (2, 8, lambda n: [kernel("k", loops(n, "n"))]),
    "guarded barriers in an unrolled loop": (20, 200, lambda n: [kernel("k", barriers(n))]),
    "calls that double": (12, 24, lambda n: [doubling(n)]),
    "host files of 300 lines": (1000, 10000, hosts),
}


def measure(program: str, files: list[str], jobs: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for index, text in enumerate(files):
            suffix = ".cpp" if text.startswith("// host") else ".cu"
            Path(folder, f"{index}{suffix}").write_text(text)
        start = time.perf_counter()
        command = [program, "--no-cache", f"-j{jobs}", "--fail-on=never", "--format=json", folder]
        run = subprocess.Popen([*command, "-o", f"{folder}/out.json"])
        _, status, usage = os.wait4(run.pid, 0)
        seconds = time.perf_counter() - start
        partial = '"partial"' in Path(folder, "out.json").read_text()
    outcome = ", failed" if status else ", partly analysed" if partial else ""
    return f"{seconds:.2f} s, {usage.ru_maxrss // 1024} MiB{outcome}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warplint", default=str(ROOT / "build/bin/warplint"))
    program = parser.parse_args().warplint
    for name, (small, large, make) in CASES.items():
        sizes = (f"{size:,}: {measure(program, make(size), 1)}" for size in (small, large))
        print(f"| {name.capitalize()} | {' | '.join(sizes)} |", flush=True)
    files = CASES["files"][2](40)
    print(f"40 files: {measure(program, files, 1)} with -j1; {measure(program, files, 2)} with -j2")


if __name__ == "__main__":
    main()
