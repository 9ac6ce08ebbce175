#!/usr/bin/env python3
"""Holds warplint against random kernels whose threads were run natively on the CPU.

Every figure that is marked `exact` must be equal, no access that runs may be left out, no
branch that is called `uniform` may split a warp, every barrier that is missed must be reported, and
every error must happen. A kernel is a function of its seed alone.
"""

from __future__ import annotations

import argparse
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from random_kernels import NO_LIMIT, Arguments, Generator, Kernel, Mode, read_stored

ROOT = Path(__file__).resolve().parents[2]
NATIVE = ROOT / "test/Differential/Inputs"
BATCH = 100
GPU_PRELUDE = '#include "gpu.h"\n'
FIGURES = ("executions", "transactions", "ideal", "worst")

Json = dict[str, Any]


@dataclass(frozen=True)
class Fault:
    kind: str
    # Counted from the kernel's comment, which is line 1.
    line: int
    detail: str


@dataclass
class Truth:
    """What the native run saw of one kernel, by line."""

    undefined: bool = False
    accesses: dict[int, dict[str, float]] = field(default_factory=dict)
    splits: dict[int, bool] = field(default_factory=dict)
    missed: set[int] = field(default_factory=set)
    # With the warp calls whose absent lanes go on to an early exit, which need not be reported.
    incomplete: set[int] = field(default_factory=set)


def errors_in(findings: dict[int, Json]) -> list[Json]:
    return [found for found in findings.values() if found["severity"] == "error"]


def witness_of(error: Json, kernel: Kernel) -> Arguments:
    """The arguments with which the error says that it happens."""
    notes = " ".join(note["message"] for note in error["notes"])
    given = {name: int(number) for name, number in re.findall(r"(\w+) = (\d+)", notes)}
    a, b = kernel.arguments
    return given.get("a", a), given.get("b", b), given.get("limit", NO_LIMIT)


class Bench:
    """Runs kernels both ways, many to a file."""

    def __init__(self, warplint: str, compiler: str, folder: Path) -> None:
        self.warplint = warplint
        self.compiler = [compiler, "-std=c++20", "-w", f"-I{NATIVE}"]
        self.folder = folder
        self.counts: Counter[str] = Counter()
        # Trying these rules' fixes would take most of the time, and none is compared here.
        (folder / ".warplint.yaml").write_text("rules: {bank-conflict: off, data-race: off}\n")
        runtime = str(NATIVE / "native.cpp")
        subprocess.run([*self.compiler, "-O2", "-c", runtime], cwd=folder, check=True)

    def faults(self, kernels: Sequence[Kernel]) -> list[list[Fault]]:
        """Those of each kernel."""
        sources = [kernel.gpu_source(f"k{at}") for at, kernel in enumerate(kernels)]
        starts = [GPU_PRELUDE.count("\n") + 1]
        for source in sources[:-1]:
            starts.append(starts[-1] + source.count("\n"))
        (self.folder / "kernels.cu").write_text(GPU_PRELUDE + "".join(sources))
        done = subprocess.run(
            [self.warplint, "--format=json", "--fail-on=never", "--no-cache", "kernels.cu"]
            + ["-I", str(NATIVE)],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode != 0:
            if len(kernels) == 1:
                return [[Fault("failure", 2, done.stderr.strip())]]
            half = len(kernels) // 2
            return self.faults(kernels[:half]) + self.faults(kernels[half:])
        report = json.loads(done.stdout)
        profiles = {profile["name"]: profile for profile in report["kernels"]}
        findings: list[dict[int, Json]] = [{} for _ in kernels]
        for found in report["findings"]:
            if found["rule"] == "divergent-barrier" and found["file"] == "kernels.cu":
                findings[bisect_right(starts, found["line"]) - 1][found["line"]] = found
        runs = [
            kernel.runs() + [witness_of(found, kernel) for found in errors_in(own)]
            for kernel, own in zip(kernels, findings)
        ]
        return [
            [
                replace(fault, line=fault.line - starts[at] + 1)
                for fault in self.compare(kernels[at], profiles[f"k{at}"], findings[at], truths)
            ]
            for at, truths in enumerate(self.run_natively(kernels, starts, runs))
        ]

    def run_natively(
        self, kernels: Sequence[Kernel], starts: list[int], runs: list[list[Arguments]]
    ) -> list[list[Truth]]:
        source = f'#include "native.h"\n#line {starts[0]}\n'
        source += "".join(kernel.native_source(f"k{at}") for at, kernel in enumerate(kernels))
        source += "int main() {\n"
        for at, kernel in enumerate(kernels):
            for arguments in runs[at]:
                source += "launch(k{}, {}, {{{}, {}, {}}}, {{{}, {}, {}}}, {}, {}, {});\n".format(
                    at, starts[at], *kernel.grid, *kernel.block, *arguments
                )
        (self.folder / "kernels.cpp").write_text(source.replace("#pragma unroll 1", "") + "}\n")
        subprocess.run(
            [*self.compiler, "-ftrapv", "kernels.cpp", "native.o"],
            cwd=self.folder,
            check=True,
        )
        truths: list[list[Truth]] = [[] for _ in kernels]
        for row in subprocess.check_output([self.folder / "a.out"], encoding="utf-8").splitlines():
            kind, line, *numbers = row.split()
            own = truths[bisect_right(starts, int(line)) - 1]
            if kind == "run":
                own.append(truth := Truth())
            elif kind == "sync":
                truth.missed |= {int(line)} if numbers == ["2"] else set()
                truth.incomplete |= {int(line)} if numbers != ["0"] else set()
            elif kind == "access":
                truth.accesses[int(line)] = dict(zip(FIGURES, map(float, numbers)))
            elif kind == "branch":
                truth.splits[int(line)] = numbers == ["1"]
            else:
                truth.undefined = True
        return truths

    def compare(
        self, kernel: Kernel, profile: Json, findings: dict[int, Json], truths: list[Truth]
    ) -> Iterator[Fault]:
        defined = [truth for truth in truths[: len(kernel.runs())] if not truth.undefined]
        self.counts["kernels" if defined else "kernels dropped for undefined behaviour"] += 1
        for truth in defined:
            yield from self.compare_figures(kernel.mode, profile, truth)
        for line in {line for truth in defined for line in truth.missed}:
            self.counts["missed barriers"] += 1
            if line not in findings and profile["status"] == "ok":
                yield Fault("unreported", line, "some threads miss it")
        for found in errors_in(findings):
            # An error on loaded data needs some data, which ours need not be.
            reads_data = re.search("table|most|first", str(kernel.body))
            if any(found["line"] in truth.incomplete for truth in truths):
                self.counts["errors that happen"] += 1
            elif reads_data or any(truth.undefined for truth in truths):
                self.counts["errors that could not be checked"] += 1
            else:
                yield Fault("false error", found["line"], "no thread misses it")

    def compare_figures(self, mode: Mode, profile: Json, truth: Truth) -> Iterator[Fault]:
        kinds = defaultdict(set)
        for branch in profile["branches"]:
            kinds[branch["line"]].add(branch["kind"])
        for line, splits in truth.splits.items():
            self.counts["branches"] += 1
            if kinds[line] == {"uniform"}:
                self.counts["uniform branches"] += 1
                if splits:
                    yield Fault("uniform", line, "the branch splits a warp")
        if mode is not Mode.UNGUARDED:
            yield from self.compare_accesses(mode, profile, truth)

    def compare_accesses(self, mode: Mode, profile: Json, truth: Truth) -> Iterator[Fault]:
        reported = {
            access["line"]: access
            for access in profile["accesses"]
            if access["space"] != "local" and access["variable"] != "table"
        }
        for line, true in truth.accesses.items():
            self.counts["accesses"] += 1
            if line not in reported:
                if profile["status"] == "ok":
                    yield Fault("missing", line, "the access runs, but is not in the report")
            elif reported[line]["certainty"] == "exact":
                self.counts["exact accesses"] += 1
                for name, figure in true.items():
                    # With no grid stated, a guard on the block's index may fail in any share.
                    if name == "executions" and mode is not Mode.STATED:
                        continue
                    given = reported[line][name]
                    if given is not None and not math.isclose(given, figure, rel_tol=1e-4):
                        yield Fault(name, line, f"reported {given}, but it is {figure}")
        for line, access in reported.items():
            certain = access["certainty"] == "exact" and access["executions"]
            if mode is Mode.STATED and certain and line not in truth.accesses:
                yield Fault("unreached", line, "the access never runs")

    def shrink(self, kernel: Kernel, fault: Fault) -> tuple[Kernel, Fault]:
        """A kernel with the same kind of fault, from which nothing more can be taken."""
        bodies = kernel.body.smaller()
        while tries := [replace(kernel, body=body) for body in islice(bodies, BATCH // 4)]:
            failing = [
                (smaller, found)
                for smaller, faults in zip(tries, self.faults(tries))
                for found in faults
                if found.kind == fault.kind
            ]
            if failing:
                kernel, fault = min(failing, key=lambda pair: len(str(pair[0].body)))
                bodies = kernel.body.smaller()
        return kernel, fault


def show(kernel: Kernel, fault: Fault) -> None:
    lines = kernel.gpu_source(f"seed{kernel.seed}").splitlines()
    lines[fault.line - 1] += f" // {fault.kind}: {fault.detail}"
    print("// run with grid={}x{}x{} a={} b={}".format(*kernel.grid, *kernel.arguments))
    print("\n".join(lines), end="\n\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, nargs="+", default=[0], help="of the first kernel")
    parser.add_argument("--kernels", type=int, default=100, metavar="N")
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="faults to minimise")
    parser.add_argument("--save", type=Path, metavar="FILE", help="add the minimised kernels")
    parser.add_argument("--stored", type=Path, metavar="FILE", help="run saved kernels instead")
    parser.add_argument("--warplint", default=str(ROOT / "build/bin/warplint"), metavar="PATH")
    parser.add_argument("--clang", default=shutil.which("clang++-22") or "clang++", metavar="PATH")
    options = parser.parse_args()
    warplint = shutil.which(options.warplint)
    if not warplint:
        parser.error(f"cannot run {options.warplint}")

    failed: list[tuple[Kernel, Fault]] = []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(str(Path(warplint).absolute()), options.clang, Path(folder))
        seeds = (first + at for first in options.seed for at in range(options.kernels))
        source: Iterator[Kernel] = (Generator(seed).kernel() for seed in seeds)
        if options.stored:
            source = read_stored(options.stored.read_text(encoding="utf-8"))
        while kernels := list(islice(source, BATCH)):
            for kernel, faults in zip(kernels, bench.faults(kernels)):
                for fault in faults[:1]:
                    print(f"seed {kernel.seed}: {fault.kind}: {fault.detail}", flush=True)
                    failed.append((kernel, fault))
        counts = bench.counts.copy()
        for kernel, fault in failed[: options.shrink]:
            kernel, fault = bench.shrink(kernel, fault)
            show(kernel, fault)
            if options.save:
                with options.save.open("a", encoding="utf-8") as saved:
                    saved.write(kernel.stored())
    print(*(f"{count} {what}" for what, count in sorted(counts.items())), sep=", ")
    print(f"{len(failed)} kernels disagree")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
