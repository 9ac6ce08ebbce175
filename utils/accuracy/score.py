#!/usr/bin/env python3
"""Scores warplint's JSON report against kernels measured on a GPU.

    score.py [-v] [--require 'figures>=0.9' ...] KERNEL_FOLDER -- WARPLINT [OPTION ...]

Each NAME.cu that has a NAME.json beside it is analysed for sm_90. A row that the report leaves
out, or gives no figure for, is a miss. A row's factor is its transactions over its ideal.
"""

import argparse
import csv
import json
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Labels = dict[str, list[str]]  # one kernel's: "warn" and "either" to rules, "uniform" to lines
SLOW = 1.5  # a factor from here on is a problem
FINE = 1.25  # a factor up to here must trigger no warning
# The rules that labels.csv speaks of. The launches are too small to judge the others by.
LABELLED = {
    *("bank-conflict", "uncoalesced-access", "divergent-branch", "divergent-barrier"),
    *("atomic-contention", "divergent-constant-read", "partial-warp", "invalid-launch"),
    *("register-spill", "local-memory"),
}
RULE_SPACE = {"bank-conflict": "shared", "uncoalesced-access": "global"}


class Score:
    """Tallies of hits and misses by metric."""

    def __init__(self) -> None:
        self.hits: dict[str, list[bool]] = defaultdict(list)
        self.register_errors: list[float] = []
        self.misses: list[str] = []

    def add(self, metric: str, hit: bool, detail: str) -> None:
        self.hits[metric].append(hit)
        if not hit:
            self.misses.append(f"{metric}: {detail}")

    def figures(self) -> dict[str, float]:
        shares = {name: sum(hits) / len(hits) for name, hits in self.hits.items()}
        return shares | {"register_error": statistics.median(self.register_errors)}


def mean(accesses: list[Json], field: str) -> float | None:
    """The mean of a figure over accesses that share a line, weighted by how often each runs."""
    known = [a for a in accesses if a.get("transactions") is not None]
    weights = [1 if a.get("executions") is None else a["executions"] for a in known]
    total = sum(weights)
    return sum(w * a[field] for w, a in zip(weights, known)) / total if total else None


def close(got: float | None, want: float) -> bool:
    return got is not None and abs(got - want) <= 0.15 * want


def is_scored(row: Json) -> bool:
    """Local traffic lands on arbitrary lines, and the profiler miscounts cp.async."""
    return (
        row["space"] != "local"
        and row["op"] != "atomic"
        and row["data_dependent"] is False
        and not any(opcode.startswith("LDGSTS") for opcode in row["opcodes"])
    )


def score_accesses(score: Score, where: str, truth: Json, kernel: Json) -> None:
    predicted = defaultdict(list)
    for access in kernel.get("accesses", []):
        predicted[access["line"], access["space"], access["op"]].append(access)
    for row in filter(is_scored, truth["accesses"]):
        want = row["transactions"] / row["ideal"]
        accesses = predicted[row["line"], row["space"], row["op"]]
        transactions, ideal = mean(accesses, "transactions"), mean(accesses, "ideal")
        got = transactions / ideal if transactions and ideal else None
        # The profiler's ideal is unreliable for wide shared accesses; its wavefronts are not.
        wide = row["space"] == "shared" and min(row["widths"]) >= 8
        alike = all(access.get("width") in row["widths"] for access in accesses)
        if wide and alike and close(transactions, row["transactions"] / row["requests"]):
            got = want
        detail = f"{where}:{row['line']} {row['space']} {row['op']}: {got} against {want:.2f}"
        score.add("figures", close(got, want), detail)
        if want >= SLOW:
            score.add("slow_found", got is not None and got >= SLOW, detail)
        elif want <= FINE:
            score.add("fine_cleared", got is not None and got < SLOW, detail)


def score_branches(score: Score, where: str, truth: Json, kernel: Json, labels: Labels) -> None:
    kinds = defaultdict(set)
    for branch in kernel.get("branches", []):
        kinds[branch["line"]].add(branch["kind"])
    for row in truth["branches"]:
        if row["divergent"] and not row.get("implicit"):
            splits = bool(kinds[row["line"]] - {"uniform", "unknown"})
            score.add("divergence_found", splits, f"{where}:{row['line']}")
    for line in labels["uniform"]:
        score.add("uniform_cleared", kinds[int(line)] == {"uniform"}, f"{where}:{line}")


def score_warnings(
    score: Score, where: str, truth: Json, warnings: list[Json], labels: Labels
) -> None:
    """A warning must be one that the labels allow and, on memory, sit on a slow line."""
    for warning in warnings:
        rule, line = warning["rule"], warning["line"]
        placed = rule not in RULE_SPACE or any(
            row["space"] == RULE_SPACE[rule]
            and line in [row["line"], *row.get("inlined_at", [])]
            and row["transactions"] > FINE * row["ideal"]
            for row in truth["accesses"]
        )
        allowed = rule in labels["warn"] + labels["either"]
        score.add("warnings_true", allowed and placed, f"{where}:{line} {rule}")
    for rule in labels["warn"]:
        score.add("warnings_given", any(w["rule"] == rule for w in warnings), f"{where} {rule}")


def score_resources(score: Score, where: str, truth: Json, kernel: Json) -> None:
    local = kernel.get("local_bytes")
    blocks = (kernel.get("occupancy") or {}).get("blocks_per_sm")
    for metric, got, want in [
        ("block", (kernel.get("launch") or {}).get("block"), truth["block"]),
        ("shared_bytes", kernel.get("static_shared_bytes"), truth["static_shared_bytes"]),
        ("local_memory", None if local is None else local > 0, truth["stack_bytes"] > 0),
        ("occupancy", blocks, truth["blocks_per_sm"]),
    ]:
        score.add(metric, got == want, f"{where}: {got} against {want}")
    registers = (kernel.get("registers") or {}).get("count") or 0
    score.register_errors.append(abs(registers - truth["registers"]) / truth["registers"])


def analyse(command: list[str], source: Path) -> Json:
    """The report on one file, or an empty one if warplint printed none."""
    arguments = [*command, "--arch", "sm_90", "--format", "json", str(source)]
    done = subprocess.run(arguments, capture_output=True, text=True, check=False)
    try:
        report: Json = json.loads(done.stdout)
        return report
    except ValueError:
        print(f"{source.name}: exit {done.returncode}: {done.stderr[:300]}", file=sys.stderr)
        return {"kernels": [], "findings": []}


def counterpart(truth: Json, report: Json) -> Json:
    """The report's entry for a kernel. nvcc and Clang mangle some names differently."""
    named: list[Json] = [k for k in report["kernels"] if k["name"] == truth["name"]]
    named.sort(key=lambda k: bool(k["mangled"] != truth["mangled"]))
    return named[0] if named else {}


def read_labels(path: Path) -> dict[str, Labels]:
    labels: dict[str, Labels] = defaultdict(lambda: defaultdict(list))
    with path.open() as rows:
        for row in csv.DictReader(rows):
            labels[row["kernel"]][row["expect"]] += row["what"].split()
    return labels


def unmet(figures: dict[str, float], requirement: str) -> bool:
    parts = re.fullmatch(r"(\w+)([<>]=)([\d.]+)", requirement)
    if not parts:
        sys.exit(f"expected METRIC>=NUMBER or METRIC<=NUMBER, got {requirement}")
    value, bound = figures.get(parts[1]), float(parts[3])
    return value is None or (value < bound if parts[2] == ">=" else value > bound)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="list every miss")
    parser.add_argument("--require", action="append", default=[], metavar="METRIC>=NUMBER")
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()

    score, labels = Score(), read_labels(options.folder / "labels.csv")
    for path in sorted(options.folder.glob("*.json")):
        report = analyse(options.command, path.with_suffix(".cu"))
        loud = [f for f in report["findings"] if f["severity"] != "note" and f["rule"] in LABELLED]
        for truth in json.loads(path.read_text())["kernels"]:
            where, kernel = f"{truth['name']} {path.stem}.cu", counterpart(truth, report)
            warnings = [finding for finding in loud if kernel.get("id") in finding["kernels"]]
            score_accesses(score, where, truth, kernel)
            score_branches(score, where, truth, kernel, labels[truth["name"]])
            score_warnings(score, where, truth, warnings, labels[truth["name"]])
            score_resources(score, where, truth, kernel)
    if not score.register_errors:
        sys.exit(f"no measured kernels in {options.folder}")

    if options.verbose:
        print(*score.misses, sep="\n")
    figures = score.figures()
    tallies = [f"{name} {sum(hits)}/{len(hits)}" for name, hits in score.hits.items()]
    print(*tallies, f"register_error {figures['register_error']:.1%}", sep=", ")
    short = [wanted for wanted in options.require if unmet(figures, wanted)]
    if short:
        print("short:", *(f"{w} ({figures.get(re.split('[<>]', w)[0], 0):.2f})" for w in short))
    return bool(short)


if __name__ == "__main__":
    sys.exit(main())
