#!/usr/bin/env python3
"""Measures the share of a CUDA toolkit's device functions that the built-in headers have.

nvcc preprocesses the toolkit's public device headers. Each `__device__` function of the global
namespace in the result is one item, and so is each overload. The built-in headers have it if a call
with the toolkit's parameter types compiles. Of a template, only the name is looked up.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BUILTIN = Path(__file__).resolve().parents[2] / "lib" / "Headers" / "cuda"
HEADERS = [
    "cuda_fp16.h",
    "cuda_bf16.h",
    "cuda_fp8.h",
    "cuda_fp6.h",
    "cuda_fp4.h",
    "cuda_pipeline_primitives.h",
    "cuda_awbarrier_primitives.h",
    "cuComplex.h",
]
INCLUDES = "".join(f"#include <{header}>\n" for header in HEADERS)
# What the toolkit's own definitions are made of.
INTERNAL = re.compile(r"internal|_impl$|_ptsz$|^(__cuda|cudaCG|__u128Atomic|__float_simpl)")

PROBE = """
template <class T> __device__ T &some();
#define CALL(line, name, ...) \\
  template <class... T> __device__ void call##line(void (*)(T...)) { name(some<T>()...); } \\
  __device__ void use##line() { call##line((void (*)(__VA_ARGS__))0); }
"""


@dataclass(frozen=True, order=True)
class Function:
    name: str
    # None for a template.
    parameters: str | None

    def __str__(self) -> str:
        return f"{self.name}({'...' if self.parameters is None else self.parameters})"


def global_declarations(text: str) -> Iterator[str]:
    """Yields each declaration outside classes and namespaces, up to its body or semicolon."""
    depth = start = 0
    for token in re.finditer(r'extern\s*"C(?:\+\+)?"\s*\{|"(?:\\.|[^"\\])*"|[{};]', text):
        if token[0].startswith('"'):
            continue
        if depth == 0 and token[0] in "{;":
            yield " ".join(text[start : token.start()].split())
        if token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth = max(depth - 1, 0)
        start = token.end()


def parameter_types(parameters: str) -> str:
    """Drops names and default values, in which two declarations of a function may differ."""
    types = []
    for parameter in parameters.split(","):
        words = re.findall(r"[\w:]+|\.\.\.|[*&]", parameter.split("=")[0])
        words = [word for word in words if word not in ("struct", "enum", "__restrict__")]
        typed = [word for word in words if word not in ("const", "volatile")]
        if len(typed) > 1 and words[-1] not in [
            "*",
            "&",
            "char",
            "short",
            "int",
            "long",
            "double",
            "const",
        ]:
            words.pop()
        if "*" not in words and "&" not in words:
            words = [word for word in words if word != "const"]
        types.append(" ".join(words))
    return ", ".join(each for each in types if each != "void")


def toolkit_functions(nvcc: str, arch: str, folder: Path) -> list[Function]:
    source = folder / "all.cu"
    source.write_text(INCLUDES)
    command = [nvcc, "-E", f"-arch={arch}", str(source)]
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    found = set()
    for declaration in global_declarations(re.sub(r"(?m)^#.*", "", text)):
        if "__attribute__((device))" not in declaration:
            continue
        plain = re.sub(r'"(?:\\.|[^"\\])*"', "", declaration)
        plain = re.sub(r"__attribute__ ?\(\((?:[^()]|\([^()]*\))*\)\)", "", plain)
        head = re.search(r"(?<![\w:])(\w+) ?\(((?:[^()]|\([^()]*\))*)\)", plain)
        if (
            head
            and not re.search(r"\b(operator|sizeof)\b", plain[: head.end(1)])
            and not INTERNAL.search(head[1])
        ):
            is_generic = "template" in plain or "..." in head[2]
            found.add(Function(head[1], None if is_generic else parameter_types(head[2])))
    return sorted(found, key=str)


def missing_from_builtin(functions: list[Function], clang: str, folder: Path) -> list[Function]:
    lines = [
        f"namespace n{line} {{ using ::{function.name}; }}"
        if function.parameters is None
        else f"CALL({line}, {function.name}, {function.parameters})"
        for line, function in enumerate(functions, 1)
    ]
    source = folder / "probe.cu"
    flags = (
        "-x cuda --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_90"
        " --cuda-feature=+ptx87 -std=gnu++17 -w -fsyntax-only -ferror-limit=0 -fno-spell-checking"
        " -U__CUDA_ARCH__ -D__CUDA_ARCH__=1000 -include warplint_cuda.h -isystem"
    )
    command = [clang, *flags.split(), str(BUILTIN), str(source)]
    # An error in the headers themselves would point at no function.
    source.write_text(INCLUDES + PROBE)
    subprocess.run(command, check=True)
    source.write_text(INCLUDES + PROBE + '#line 1 "functions"\n' + "\n".join(lines) + "\n")
    errors = subprocess.run(command, capture_output=True, text=True).stderr
    failed = re.findall(r"(?m)^functions:(\d+):\d+: (?:error|note: in instantiation)", errors)
    return [functions[line - 1] for line in sorted(set(map(int, failed)))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--arch", default="sm_100a", help="decides what the toolkit declares")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        functions = toolkit_functions(options.nvcc, options.arch, Path(folder))
        missing = missing_from_builtin(functions, options.clang, Path(folder))
    for function in missing:
        print("missing:", function)
    present = len(functions) - len(missing)
    print(f"{present} of {len(functions)} device functions ({present / len(functions):.1%})")


if __name__ == "__main__":
    main()
