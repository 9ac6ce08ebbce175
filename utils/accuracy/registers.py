#!/usr/bin/env python3
"""Scores the register estimate against nvcc, and refits its constants.

Each folder or compile_commands.json is one project. The figures "as built" are those of the
program. The "held out" ones score each project with constants that were fitted on the others.
"""

from __future__ import annotations

import argparse
import json
import math
import re
import statistics
import subprocess
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from nvcc_truth import Compiler, Usage
from sources import Source, find_sources

ROOT = Path(__file__).resolve().parents[2]
CONSTANTS = ROOT / "lib/Analysis/Resources/RegisterModel.def"
FITTED = re.compile(r"FITTED\((\w+), (-?[\d.]+)\)")
# Each architecture's constant, and the most registers at which its SM is still full.
ARCHS = {
    "sm_75": ("BaseUpToTuring", 64),
    "sm_80": ("BaseAmpere", 32),
    "sm_90": ("BaseHopper", 32),
    "sm_120": ("BaseBlackwell", 40),
}
STEPS = (32, 40, 48, 56, 64, 72, 80, 96, 128, 168, 255)
CAPS = (24, 32, 48, 64, 128)
# We allow 10% of false spills and 15% of missed ones, so a false one weighs half as much again.
PRECISION_WEIGHT = 0.6
# As in RegisterModel.cpp.
SURE_SHARE = 0.8
LIGHT_WORDS = 28

Constants = dict[str, float]


@dataclass(frozen=True)
class Kernel:
    project: str
    arch: str
    terms: dict[str, float]
    cap: int
    # Whether the cap is one that this script set.
    squeezed: bool
    truth: Usage
    built: tuple[int, int, int]


def demangled(names: Sequence[str]) -> list[str]:
    text = subprocess.check_output(["c++filt"], input="\n".join(names), text=True)
    return text.splitlines()


def measure(project: str, source: Source, options: argparse.Namespace) -> Iterator[Kernel]:
    compiler = Compiler(options.cache, options.cached_only)

    def usage(arch: str, cap: int | None = None) -> dict[str, Usage]:
        found = compiler.usage(source.path, [*source.flags, *options.flags], arch, cap)
        return dict(zip(demangled(list(found)), found.values()))

    truths = {arch: found for arch in options.arch if (found := usage(arch))}
    if not truths:
        return
    command = [options.warplint, "--format=json", f"--arch={','.join(truths)}", str(source.path)]
    # Registers do not depend on the launch, and one warp is the quickest to run.
    command += ["--block=32"]
    command += ["-p", str(source.database)] if source.database else []
    report = subprocess.run([*command, "--", *options.flags], capture_output=True).stdout
    ours = [each for each in json.loads(report)["kernels"] if each["registers"]]
    names = demangled([each["mangled"] for each in ours])
    for (name, arch), kernel in {(n, k["arch"]): k for n, k in zip(names, ours)}.items():
        if not (truth := truths[arch].get(name)):
            continue
        registers, cap = kernel["registers"], kernel["register_cap"]["count"]
        built = (registers["count"], registers["low"], registers["high"])
        yield Kernel(project, arch, registers["terms"], cap, False, truth, built)
        if arch != "sm_80":
            continue
        # ptxas ignores the flag for a kernel with launch bounds.
        under = {c: usage(arch, c).get(name) if truth.registers > c else truth for c in CAPS}
        if cap == STEPS[-1] and all(use and use.registers <= c for c, use in under.items()):
            for limit, use in under.items():
                yield Kernel(project, arch, registers["terms"], limit, True, use or truth, built)


def era_of(kernel: Kernel) -> str:
    """Before Ampere ptxas has registers to spare, and is harder to foresee."""
    return "UpToTuring" if kernel.arch == "sm_75" else "FromAmpere"


def wanted(kernel: Kernel, c: Constants) -> float:
    """As in RegisterModel.cpp."""
    base, first_step = ARCHS[kernel.arch]
    terms = kernel.terms
    fixed = c[base] + c["PerDoubling"] * math.log2(terms["instructions"])
    needed = fixed + c["PerLiveWord"] * terms["least"] + c["StepMargin"]
    step = next((step for step in STEPS if step >= max(needed, first_step)), STEPS[-1])
    count = fixed + c["PerLiveWord"] * terms["live"] + c["PerEagerWord"] * terms["eager"]
    return min(count, math.inf if terms["blocks"] else step)


def excess(kernel: Kernel, c: Constants) -> float:
    """It spills if this is positive."""
    least, eager = kernel.terms["least"], kernel.terms["eager"]
    typical = c["SpillBase"] + c["SpillPerWord"] * least + c["SpillPerEager"] * math.sqrt(eager)
    return typical + c["SpillPerHeavyWord"] * max(least - LIGHT_WORDS, 0) - kernel.cap


def estimate(kernel: Kernel, c: Constants) -> tuple[int, int, int]:
    shares = (1, c[f"Low{era_of(kernel)}"], c[f"High{era_of(kernel)}"])
    count, low, high = (min(round(wanted(kernel, c) * share), kernel.cap) for share in shares)
    return (kernel.cap, low, kernel.cap) if excess(kernel, c) > 0 else (count, low, high)


def descend(c: Constants, steps: Constants, loss: Callable[[Constants], float]) -> Constants:
    """Moves one constant at a time while that helps, in ever smaller steps."""
    least = loss(c)
    for scale in (1, 0.5, 0.25, 0.1):
        moved = True
        while moved:
            moved = False
            for name, step in steps.items():
                for sign in (1, -1):
                    trial = {**c, name: round(c[name] + sign * step * scale, 3)}
                    if (value := loss(trial)) < least - 1e-6:
                        c, least, moved = trial, value, True
    return c


def fit(kernels: Sequence[Kernel], c: Constants) -> Constants:
    plain = [kernel for kernel in kernels if not kernel.squeezed]
    squeezed = [kernel for kernel in kernels if kernel.squeezed]

    def count_loss(c: Constants) -> float:
        # Outliers count for little, and the heavy kernels, which are few, count twice.
        return statistics.fmean(
            min(math.hypot(min(wanted(k, c), k.cap) / k.truth.registers - 1, 0.1), 0.7)
            * (2 if k.truth.registers > 32 else 1)
            for k in plain
        )

    def spill_loss(c: Constants) -> float:
        # One minus the F-score, with a soft edge so that small steps tell.
        said = [(1 + math.tanh(excess(k, c) / 2)) / 2 for k in squeezed]
        spills = [share for share, k in zip(said, squeezed) if k.truth.spill_store_bytes]
        weighed = PRECISION_WEIGHT * sum(said) + (1 - PRECISION_WEIGHT) * len(spills)
        return 1 - sum(spills) / max(weighed, 1)

    steps = {base: 0.5 for base, _ in ARCHS.values()}
    steps |= {"PerLiveWord": 0.04, "PerDoubling": 0.1, "PerEagerWord": 0.1, "StepMargin": 1}
    c = descend(c, steps, count_loss)
    steps = {"SpillBase": 1, "SpillPerWord": 0.05, "SpillPerEager": 0.1, "SpillPerHeavyWord": 0.1}
    c = descend(c, steps, spill_loss)
    # The narrowest range that holds 90%, which leaves about 85% on other projects.
    for era in {era_of(kernel) for kernel in plain}:
        own = [k for k in plain if era_of(k) == era]
        ratios = sorted(k.truth.registers / min(wanted(k, c), k.cap) for k in own)
        low, high = min(zip(ratios, ratios[int(0.9 * len(own)) :]), key=lambda r: r[1] - r[0])
        c = {**c, f"Low{era}": round(low, 3), f"High{era}": round(high, 3)}
    return c


def describe(pairs: Sequence[tuple[Kernel, tuple[int, int, int]]]) -> str:
    errors = sorted(abs(given[0] / k.truth.registers - 1) for k, given in pairs)
    heavy = [abs(given[0] / k.truth.registers - 1) for k, given in pairs if k.truth.registers > 32]
    held = statistics.fmean(low <= k.truth.registers <= high for k, (_, low, high) in pairs)
    return (
        f"{len(errors):5} kernels, median {statistics.median(errors):5.1%}, "
        f"p90 {errors[int(0.9 * len(errors))]:5.1%}, in range {held:5.1%}; "
        f"{len(heavy)} above 32, median {statistics.median(heavy or [math.nan]):5.1%}"
    )


def show(title: str, kernels: Sequence[Kernel], fits: dict[str, Constants] | None) -> None:
    print(title)
    pairs = [(k, estimate(k, fits[k.project]) if fits else k.built) for k in kernels]
    groups: dict[str, list[tuple[Kernel, tuple[int, int, int]]]] = {}
    for kernel, given in pairs:
        if not kernel.squeezed:
            groups.setdefault(kernel.arch, []).append((kernel, given))
            if kernel.arch == "sm_80":
                groups.setdefault(f"sm_80 {kernel.project}", []).append((kernel, given))
    for name in sorted(groups):
        print(f"  {describe(groups[name])}  {name}")


def show_spills(kernels: Sequence[Kernel], fits: dict[str, Constants]) -> None:
    for caps in (CAPS, *((cap,) for cap in CAPS)):
        cases = [
            (excess(k, fits[k.project]), k.truth.spill_store_bytes, k.cap)
            for k in kernels
            if k.squeezed and k.cap in caps
        ]
        said = [truth > 0 for over, truth, _ in cases if over > 0]
        sure = [truth > 0 for over, truth, cap in cases if (cap + over) * SURE_SHARE > cap]
        found = [over > 0 for over, truth, _ in cases if truth > 0]
        large = [over > 0 for over, truth, _ in cases if truth >= 32]
        if sure and large:
            print(
                f"  {len(found)} of {len(cases)} spill: "
                f"precision {statistics.fmean(said):.1%} ({statistics.fmean(sure):.1%} if warned), "
                f"recall {statistics.fmean(found):.1%} "
                f"({statistics.fmean(large):.1%} from 32 bytes on)  caps {caps}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("places", nargs="+", type=Path, metavar="FOLDER|DATABASE")
    add("--arch", nargs="+", choices=list(ARCHS), default=list(ARCHS))
    add("--flags", type=str.split, default=[], help="for every file: --flags='-I/x -DY'")
    add("--cache", type=Path, default=ROOT / "build/nvcc-cache", help="for nvcc's answers")
    add("--cached-only", action="store_true", help="leave out what nvcc has not answered yet")
    add("--fit", action="store_true", help="also give the held-out figures")
    add("--write", action="store_true", help=f"fit on all projects, and rewrite {CONSTANTS.name}")
    add("--warplint", default=str(ROOT / "build/bin/warplint"))
    add("-j", "--jobs", type=int, default=2)
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)

    files = [(str(place), source) for place in options.places for source in find_sources(place)]
    with ThreadPoolExecutor(options.jobs) as pool:
        found = pool.map(lambda file: list(measure(file[0], file[1], options)), files)
        # A header's kernel, or a copy of one, counts once.
        kernels = list({repr(kernel): kernel for some in found for kernel in some}.values())
    if not kernels:
        parser.error("nvcc and warplint have no kernel in common")

    text = CONSTANTS.read_text()
    now = {name: float(value) for name, value in FITTED.findall(text)}
    projects = {kernel.project for kernel in kernels}
    show("As built", kernels, None)
    show_spills(kernels, dict.fromkeys(projects, now))
    if options.fit and len(projects) > 1:
        fits = {p: fit([k for k in kernels if k.project != p], now) for p in projects}
        show("Held out", kernels, fits)
        show_spills(kernels, fits)
    if options.write:
        best = fit(kernels, now)
        CONSTANTS.write_text(FITTED.sub(lambda m: f"FITTED({m[1]}, {best[m[1]]:g})", text))


if __name__ == "__main__":
    main()
