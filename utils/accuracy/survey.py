#!/usr/bin/env python3
"""Measures how much of a real project warplint analyses.

Give it folders or compile_commands.json files. nvcc decides which .cu files count, and Clang which
.cl files; each counted file is then analysed by itself, and CUDA files twice: with
`--headers auto` (a toolkit is at hand) and with `--headers builtin` (none is).

With --unprepared no compiler is asked, which suits projects that need PyTorch or a build to
compile. Each .cu file is analysed once, with `--headers builtin`, and counts unless it includes a
header that is neither in its folder tree nor part of CUDA or PyTorch. Findings of severity error
are listed, to be checked by reading.

A file is *fully analysed* if its status is `ok`: no kernel failed, was skipped or was cut short,
and no error may have hidden one. Files whose only gap is a template that nothing instantiates are
shown apart, since the compiler builds no code for it either; so are files with no kernel at all.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from sources import NVCC_OPTIONS, Source, find_sources

COMPILER_SECONDS = 600
FROM_SOURCE = {"launch-site", "attribute", "comment"}
MISSING_HEADER = re.compile(r"'([^']+)' (?:file|was) not found")
# How the names begin of the headers that warplint should do without.
CUDA_OR_PYTORCH = re.compile(
    r"ATen/|c10/|torch/|THC/|pybind11/|Python\.h|cub/|thrust/|nv|cooperative_groups|mma\.h"
    r"|cuda|cublas|cufft|curand|cusolver|cusparse|cuComplex|crt/|sm_\d|device_|vector_"
)


class Verdict(Enum):
    FULL = "every kernel analysed"
    EMPTY = "no kernel in the file"
    TEMPLATES = "all but uninstantiated templates"
    PARTIAL = "partly analysed"
    FAILED = "failed"
    CRASHED = "crashed or hit a limit"


@dataclass
class Outcome:
    source: Source
    verdict: Verdict
    reason: str = ""
    # For each analysed kernel, whether its block shape came from the source.
    shapes: dict[tuple[str, str], bool] = field(default_factory=dict)
    missing_headers: set[str] = field(default_factory=set)
    # Findings of severity error in kernels that compile.
    errors: list[str] = field(default_factory=list)


def compiler_error(source: Source, options: argparse.Namespace) -> str:
    """The reference compiler's first error, or "" if it compiles the file."""
    if source.is_opencl:
        command = [options.clang, "-x", "cl", "-fsyntax-only", "-cl-std=CL1.2"]
        command += [*source.flags, *options.cl_flags, str(source.path)]
    else:
        command = [options.nvcc, "-x", "cu", "-c", "-w", *source.flags, *options.flags]
        if not any(word.startswith(NVCC_OPTIONS[:-1]) for word in command):
            command.append(f"-arch={options.arch or 'sm_80'}")
        command.append(str(source.path))

    key = json.dumps([command, str(source.directory)]).encode() + source.path.read_bytes()
    saved: Path | None = options.cache and options.cache / hashlib.sha256(key).hexdigest()
    if saved and saved.exists():
        return saved.read_text()
    with tempfile.TemporaryDirectory() as scratch:
        output = [] if source.is_opencl else ["-o", f"{scratch}/out.o"]
        try:
            done = subprocess.run(
                command + output,
                cwd=source.directory,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=COMPILER_SECONDS,
            )
        except subprocess.TimeoutExpired:
            return "the compiler timed out"
    errors = [line for line in done.stderr.splitlines() if "error" in line or "fatal" in line]
    error = "" if done.returncode == 0 else errors[0] if errors else "the compiler failed"
    if saved and done.returncode >= 0:
        saved.write_text(error)
    return error


def judge(source: Source, report: dict[str, Any]) -> Outcome:
    file, kernels = report["files"][0], report["kernels"]
    reason = file["error"] or ""
    gaps = [kernel for kernel in kernels if kernel["status"] != "ok"]
    if file["status"] == "ok":
        verdict = Verdict.FULL if kernels else Verdict.EMPTY
    elif file["status"] == "failed":
        stopped = reason.startswith(("the analysis crashed", "the analysis was stopped"))
        verdict = Verdict.CRASHED if stopped else Verdict.FAILED
    elif reason.startswith("kernel '") and all(
        (kernel["reason"] or "").startswith("nothing instantiates") for kernel in gaps
    ):
        # Where an error may have hidden an instantiation, the reasons are worded otherwise.
        verdict = Verdict.TEMPLATES
    else:
        verdict = Verdict.PARTIAL
    shapes: dict[tuple[str, str], bool] = {}
    for kernel in kernels:
        if kernel["launch"]:
            key = (f"{kernel['file']}:{kernel['line']}", kernel["signature"])
            shapes[key] = shapes.get(key, False) or kernel["launch"]["source"] in FROM_SOURCE
    findings = report["findings"]
    errors = [
        f"{finding['file']}:{finding['line']}: {finding['rule']}: {finding['message']}"
        for finding in findings
        if finding["severity"] == "error" and finding["rule"] != "compile-error"
    ]
    missing = set(MISSING_HEADER.findall(json.dumps(findings)))
    return Outcome(source, verdict, reason, shapes, missing, errors)


def analyse(source: Source, headers: str, options: argparse.Namespace) -> Outcome:
    command = [options.warplint, "--format=json", f"--headers={headers}", str(source.path)]
    command += ["-p", str(source.database)] if source.database else []
    command += ["--arch", options.arch] if options.arch else []
    command += options.options
    command += ["--", *(options.cl_flags if source.is_opencl else options.flags)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode not in (0, 1, 2):
        return Outcome(source, Verdict.CRASHED, f"exit code {done.returncode}")
    report = json.loads(done.stdout) if done.stdout else {"files": []}
    if not report["files"]:
        return Outcome(source, Verdict.FAILED, done.stderr.strip())
    return judge(source, report)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.1%})" if whole else "")


def print_outcomes(title: str, outcomes: list[Outcome], verbose: bool) -> None:
    counts = Counter(outcome.verdict for outcome in outcomes)
    full = counts[Verdict.FULL] + counts[Verdict.EMPTY]
    print(f"\n{title}")
    print(f"  fully analysed: {share(full, len(outcomes))}")
    lenient = share(full + counts[Verdict.TEMPLATES], len(outcomes))
    print(f"  the same, not counting uninstantiated templates as gaps: {lenient}")
    for verdict in Verdict:
        print(f"    {counts[verdict]:5}  {verdict.value}")
    # A header's kernel counts once, and has a shape if any file launches it.
    shapes: dict[tuple[str, str], bool] = {}
    for outcome in outcomes:
        for kernel, known in outcome.shapes.items():
            shapes[kernel] = shapes.get(kernel, False) or known
    known_share = share(sum(shapes.values()), len(shapes))
    print(f"  instantiations with a block shape from the source: {known_share}")
    places = {place for place, _ in shapes}
    with_shape = {place for (place, _), known in shapes.items() if known}
    print(f"  the same, counting each template once: {share(len(with_shape), len(places))}")
    if verbose:
        for outcome in outcomes:
            if outcome.verdict is not Verdict.FULL:
                print(f"  {outcome.verdict.value}: {outcome.source.path}: {outcome.reason}")
        for file, signature in sorted(kernel for kernel, known in shapes.items() if not known):
            print(f"  no block shape: {file}: {signature}")


def absent_headers(outcome: Outcome, places: list[Path]) -> list[str]:
    """The missing headers that the project would have to bring, and does not."""
    trees = [place if place.is_dir() else place.parent for place in places]
    trees = [tree for tree in trees if outcome.source.path.is_relative_to(tree.resolve())]
    return sorted(
        name
        for name in outcome.missing_headers
        if not CUDA_OR_PYTORCH.match(name)
        and not any(any(tree.rglob(name.split("../")[-1].lstrip("/"))) for tree in trees)
    )


def survey_unprepared(sources: list[Source], options: argparse.Namespace) -> int:
    files = [source for source in sources if not source.is_opencl]
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(lambda file: analyse(file, "builtin", options), files))
    absent = [absent_headers(outcome, options.places) for outcome in outcomes]
    counted = [outcome for outcome, names in zip(outcomes, absent) if not names]
    print(f"CUDA files whose own headers are present: {share(len(counted), len(outcomes))}")
    for outcome, names in zip(outcomes, absent):
        if names and options.verbose:
            print(f"  not counted: {outcome.source.path}: {', '.join(names)}")
    print_outcomes("With no toolkit", counted, options.verbose)
    errors = sorted({error for outcome in counted for error in outcome.errors})
    print(f"\nErrors in kernels that compile: {len(errors)}")
    for error in errors:
        print(f"  {error}")
    return 1 if any(outcome.verdict is Verdict.CRASHED for outcome in outcomes) else 0


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    built = Path(__file__).resolve().parents[2] / "build/bin/warplint"
    add = parser.add_argument
    add("places", nargs="+", type=Path, metavar="FOLDER|DATABASE")
    add("--unprepared", action="store_true", help="count the files whose own headers are present")
    add("--sample", type=int, metavar="N", help="take N files of each place at random")
    add("--seed", type=int, default=0, help="of that choice")
    add("--flags", type=shlex.split, default=[], help="for .cu files: --flags='-I/x -DY'")
    add("--cl-flags", type=shlex.split, default=[], help="for .cl files")
    add("--options", type=shlex.split, default=[], help="for warplint: --options='--time-limit 60'")
    add("--arch", help="the one to analyse for (default: the command's, else sm_80)")
    add("--cache", type=Path, help="a folder for the compilers' verdicts; blind to header edits")
    add("--warplint", default=str(built) if built.exists() else "warplint")
    add("--nvcc", default="nvcc")
    add("--clang", default="clang-22")
    add("-j", "--jobs", type=int, default=1)
    add("-v", "--verbose", action="store_true", help="list each miss with its reason")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    sources: list[Source] = []
    for place in options.places:
        try:
            found = find_sources(place)
        except (OSError, ValueError, KeyError, TypeError) as problem:
            sys.exit(f"{place}: not a folder or a compilation database: {problem!r}")
        count = min(len(found), options.sample or len(found))
        sources += random.Random(options.seed).sample(found, count)
    sources.sort(key=lambda source: source.path)
    if not sources:
        sys.exit("found no .cu or .cl file")
    compilers = {options.clang if source.is_opencl else options.nvcc for source in sources}
    for program in sorted({options.warplint, *([] if options.unprepared else compilers)}):
        if not shutil.which(program):
            sys.exit(f"cannot find {program}")
    if options.unprepared:
        return survey_unprepared(sources, options)
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)

    crashes = 0
    with ThreadPoolExecutor(options.jobs) as pool:

        def run(files: list[Source], headers: str) -> list[Outcome]:
            nonlocal crashes
            outcomes = list(pool.map(lambda file: analyse(file, headers, options), files))
            for outcome in outcomes:
                if outcome.verdict is Verdict.CRASHED:
                    crashes += 1
                    print(f"crash: {outcome.source.path}: {outcome.reason}", file=sys.stderr)
            return outcomes

        for is_opencl, name in ((False, "CUDA files that nvcc"), (True, "OpenCL files that Clang")):
            files = [source for source in sources if source.is_opencl == is_opencl]
            if not files:
                continue
            errors = list(pool.map(lambda file: compiler_error(file, options), files))
            counted = [file for file, error in zip(files, errors) if not error]
            print(f"\n{name} compiles: {share(len(counted), len(files))}")
            for file, error in zip(files, errors):
                if error and options.verbose:
                    print(f"  not counted: {file.path}: {error}")
            if is_opencl:
                print_outcomes("OpenCL", run(counted, "auto"), options.verbose)
            else:
                print_outcomes("With a toolkit", run(counted, "auto"), options.verbose)
                print_outcomes("With none", run(counted, "builtin"), options.verbose)
            # Code that does not compile must not crash us either.
            run([file for file, error in zip(files, errors) if error], "builtin")
    print(f"\nRuns that crashed or hit a limit, on files counted or not: {crashes}")
    return 1 if crashes else 0


if __name__ == "__main__":
    sys.exit(main())
