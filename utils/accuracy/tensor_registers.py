#!/usr/bin/env python3
"""Scores the register estimate against nvcc, on the kernels that use tensor cores.

Each folder or compile_commands.json is one project. None of these kernels took part in the fit.
"""

from __future__ import annotations

import argparse
import json
import re
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from nvcc_truth import Compiler
from registers import ROOT, demangled
from sources import Source, find_sources


def relative_errors(source: Source, options: argparse.Namespace) -> Iterator[float]:
    compiler, flags = Compiler(options.cache), [*source.flags, *options.flags]
    if not (ptx := compiler.ptx(source.path, flags, options.arch)):
        return
    entries = re.split(r"\.entry\s+([\w$]+)", ptx.read_text())
    wanted = {name for name, body in zip(entries[1::2], entries[2::2]) if "mma." in body}
    usage = compiler.usage(source.path, flags, options.arch) if wanted else {}
    truths = {demangled([name])[0]: use for name, use in usage.items() if name in wanted}
    if not truths:
        return
    command = [options.warplint, "--format=json", f"--arch={options.arch}", str(source.path)]
    command += ["-p", str(source.database)] if source.database else []
    report = subprocess.run([*command, "--", *options.flags], capture_output=True).stdout
    for kernel in json.loads(report)["kernels"]:
        if kernel["registers"] and (truth := truths.pop(demangled([kernel["mangled"]])[0], None)):
            count = kernel["registers"]["count"]
            spills = f"spills {kernel['spill_store_bytes']} for {truth.spill_store_bytes}"
            print(f"{count:4} for {truth.registers:3}, {spills}  {source.path}: {kernel['name']}")
            yield abs(count / truth.registers - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("places", nargs="+", type=Path, metavar="FOLDER|DATABASE")
    add("--arch", default="sm_80")
    add("--flags", type=str.split, default=[], help="for every file: --flags='-I/x -DY'")
    add("--cache", type=Path, default=ROOT / "build/nvcc-cache", help="for nvcc's answers")
    add("--warplint", default=str(ROOT / "build/bin/warplint"))
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)

    sources = [source for place in options.places for source in find_sources(place)]
    errors = sorted(error for source in sources for error in relative_errors(source, options))
    if not errors:
        parser.error("nvcc and warplint have no tensor-core kernel in common")
    print(
        f"{len(errors)} kernels, median {statistics.median(errors):.1%}, "
        f"p90 {errors[int(0.9 * len(errors))]:.1%}"
    )


if __name__ == "__main__":
    main()
