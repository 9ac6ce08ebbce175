#!/usr/bin/env python3
"""Holds the rules about bugs against random kernels that a sanitizer has run on the CPU.

Every error must happen, at its line. Also counts the warnings that happen, and how many of the
kernels with a bug of some rule get a finding of that rule. A kernel is a function of its seed.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from random_bugs import Generator, Kernel

ROOT = Path(__file__).resolve().parents[2]
INPUTS = ROOT / "test/Differential/Inputs"
BATCH = 100
RULES = ("data-race", "out-of-bounds", "misaligned-access", "uninitialized-read", "shuffle-mask")

Json = dict[str, Any]
# A rule and a line.
Bug = tuple[str, int]


class Bench:
    def __init__(self, warplint: str, compiler: str, folder: Path) -> None:
        self.warplint = warplint
        self.compiler = [compiler, "-std=c++20", "-w", f"-I{INPUTS}"]
        self.folder = folder
        self.counts: Counter[tuple[str, str]] = Counter()
        (folder / ".warplint.yaml").write_text("rules: {bank-conflict: off}\n")
        self.run(*self.compiler, "-O2", "-c", str(INPUTS / "bugs_native.cpp"))

    def run(self, *command: str) -> str:
        return subprocess.check_output(command, cwd=self.folder, encoding="utf-8")

    def truths(self, kernels: Sequence[Kernel], source: str, starts: list[int]) -> list[set[Bug]]:
        source = '#include "bugs_native.h"\n' + source + "int main() {\n"
        for at, each in enumerate(kernels):
            source += f"launch(k{at}, {starts[at]}, {each.blocks}, "
            source += f"{{{each.block[0]}, {each.block[1]}, 1}}, "
            source += f"{each.dynamic_words}, {each.a}, {each.n});\n"
        (self.folder / "kernels.cpp").write_text(source + "}\n")
        self.run(*self.compiler, "kernels.cpp", "bugs_native.o")
        truths: list[set[Bug]] = []
        for kind, *words in map(str.split, self.run("./a.out").splitlines()):
            if kind == "run":
                truths.append(set())
            else:
                truths[-1].add((words[0], int(words[1])))
        return truths

    def false_findings(self, kernels: Sequence[Kernel]) -> Iterator[tuple[Kernel, int, Json]]:
        """Each with its line in the kernel."""
        sources = [kernel.source(f"k{at}") for at, kernel in enumerate(kernels)]
        starts = list(accumulate((source.count("\n") for source in sources), initial=2))
        (self.folder / "kernels.cu").write_text('#include "bugs_gpu.h"\n' + "".join(sources))
        command = [self.warplint, "--format=json", "--fail-on=never"]
        report = json.loads(self.run(*command, "--no-cache", "-I", str(INPUTS), "kernels.cu"))
        findings: list[list[Json]] = [[] for _ in kernels]
        for found in report["findings"]:
            if found["rule"] in RULES and found["severity"] != "note":
                findings[bisect_right(starts, found["line"]) - 1].append(found)
        undecided = {each["name"] for each in report["kernels"] if each["unchecked"]}

        for at, truth in enumerate(self.truths(kernels, "".join(sources), starts)):
            for rule in {rule for rule, _ in truth} & set(RULES):
                said = any(found["rule"] == rule for found in findings[at])
                self.counts[rule, "kernels with the bug"] += 1
                self.counts[rule, "found"] += said
                told = said or findings[at] or f"k{at}" in undecided
                self.counts[rule, "passed as clean"] += not told
            happens = {("data-race" if rule == "unseen-race" else rule, n) for rule, n in truth}
            for found in findings[at]:
                self.counts[found["rule"], found["severity"] + "s"] += 1
                if (found["rule"], found["line"]) not in happens:
                    self.counts[found["rule"], f"false {found['severity']}s"] += 1
                    yield kernels[at], found["line"] - starts[at], found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, nargs="+", default=[0], help="of the first kernel")
    parser.add_argument("--kernels", type=int, default=100, metavar="N")
    parser.add_argument("--warnings", action="store_true", help="also print the false ones")
    parser.add_argument("--warplint", default=str(ROOT / "build/bin/warplint"), metavar="PATH")
    parser.add_argument("--clang", default=shutil.which("clang++-22") or "clang++", metavar="PATH")
    options = parser.parse_args()
    if not (warplint := shutil.which(options.warplint)):
        parser.error(f"cannot run {options.warplint}")

    seeds = [first + at for first in options.seed for at in range(options.kernels)]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(str(Path(warplint).absolute()), options.clang, Path(folder))
        for start in range(0, len(seeds), BATCH):
            kernels = [Generator(seed).kernel() for seed in seeds[start : start + BATCH]]
            for kernel, line, found in bench.false_findings(kernels):
                if found["severity"] == "error" or options.warnings:
                    lines = kernel.source(f"seed{kernel.seed}").splitlines()
                    lines[line] += f" // false {found['severity']}: {found['label']}"
                    print("\n".join(lines), end="\n\n", flush=True)
    for rule in RULES:
        own = sorted((what, n) for (of, what), n in bench.counts.items() if of == rule)
        print(f"{rule}:", ", ".join(f"{n} {what}" for what, n in own))
    return 1 if any(what == "false errors" for _, what in bench.counts) else 0


if __name__ == "__main__":
    sys.exit(main())
