#!/usr/bin/env python3
"""Analyses a file and holds the report against the `//~` comments in it.

A comment speaks of the code on its own line, or else of the nearest code above. docs/testing.md
lists what one can say. Every warning and error needs a comment of its own.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass
class Fact:
    """One thing that the report says of a line."""

    line: int
    words: list[str]
    text: str = ""
    needs_comment: bool = False

    def __str__(self) -> str:
        return " ".join(self.words) + (f": {self.text}" if self.text else "")


@dataclass
class Expectation:
    line: int
    comment: str

    @property
    def denies(self) -> bool:
        return self.comment.startswith("no ")

    def matches(self, fact: Fact) -> bool:
        words, _, text = self.comment.removeprefix("no ").partition(": ")
        pattern = ".*".join(re.escape(part.strip()) for part in text.split(" ... "))
        return (
            fact.line == self.line
            and set(words.split()) <= set(fact.words)
            # "2-way" must not match "32-way".
            and re.search(rf"(?<![\w.]){pattern}(?!\w)" if text else "", fact.text) is not None
        )


def read_expectations(source: str) -> Iterator[Expectation]:
    line = 0
    for number, text in enumerate(source.splitlines(), 1):
        code, *comments = text.split("//~")
        if code.strip():
            line = number
        for comment in comments:
            yield Expectation(line, comment.strip())


def number(value: float | None) -> str:
    return "?" if value is None else f"{round(value, 2):.12g}"


def shape(extents: list[int] | None) -> str:
    return "?" if extents is None else re.sub(r"(x1)+$", "", "x".join(map(str, extents)))


def kernel_facts(kernel: Json) -> Iterator[Fact]:
    words = ["kernel", kernel["status"]]
    shared = [kernel["arch"]]
    if launch := kernel["launch"]:
        shared.append("block=" + shape(launch["block"]))
        words += [
            launch["source"],
            "grid=" + shape(launch["grid"]),
            "cluster=" + (shape(launch["cluster"]["blocks"]) if launch["cluster"] else "none"),
            f"static={number(kernel['static_shared_bytes'])}",
            f"dynamic={number(kernel['dynamic_shared_bytes'])}",
        ]
    if registers := kernel["registers"]:
        words += [f"registers={n}" for n in range(registers["low"], registers["high"] + 1)]
        words += [f"frame={kernel['local_bytes']}"]
    if occupancy := kernel["occupancy"]:
        words += [f"blocks={occupancy['blocks_per_sm']}"]
        words += [f"limit={limit}" for limit in occupancy["limited_by"]]
    yield Fact(kernel["line"], words + shared, kernel["reason"] or "")
    if time := kernel["time"]:
        words = ["time", time["limited_by"], "timed" if time["microseconds"] else "untimed"]
        words += [f"dram={number(time['per_block']['dram_bytes'])}"]
        words += [f"flops={number(time['per_block']['flops'])}"]
        yield Fact(kernel["line"], words, "; ".join(time["assumptions"]))

    for access in kernel["accesses"]:
        words = [
            *dict.fromkeys([access["space"], access["op"], access["instruction"]]),
            access["variable"] or "?",
            f"{number(access['transactions'])}/{number(access['ideal'])}",
            access["certainty"],
            f"width={access['width']}",
            f"worst={number(access['worst'])}",
            f"runs={number(access['executions'])}",
            "alone" if access["group"] is None else "merged",
            f"bytes={number(access['bulk_bytes'])}",
            "distributed" if access["distributed"] else "own",
        ]
        if source := access["depends_on"]:
            words.append(f"from={source['line'] - access['line']}")
        yield Fact(access["line"], words + shared, "; ".join(access["assumptions"]))

    for branch in kernel["branches"]:
        dependence = "thread-dependent" if branch["thread_dependent"] else "thread-independent"
        yield Fact(branch["line"], ["branch", branch["kind"], dependence, *shared])


def finding_facts(found: Json, needs_comment: bool) -> Iterator[Fact]:
    line = found["line"]
    words = [found["severity"], found["rule"], f"kernels={len(found['kernels'])}"]
    yield Fact(line, words, found["message"], needs_comment)
    yield Fact(line, ["label"], found["label"] or "")
    for note in found["notes"]:
        if place := note["location"]:
            yield Fact(place["line"], ["marked"], note["message"])
        else:
            yield Fact(line, ["detail"], note["message"])
    for fix in found["fixes"]:
        kind = "advice" if not fix["edits"] else "safe" if fix["safe"] else "unsafe"
        yield Fact(line, ["help", kind, "proven" if fix["proven"] else "unproven"], fix["message"])


def read_facts(report: Json, rule: str | None) -> Iterator[Fact]:
    for kernel in report["kernels"]:
        yield from kernel_facts(kernel)
    for found in report["findings"]:
        if rule in (None, found["rule"]):
            yield from finding_facts(found, rule is not None or found["severity"] != "note")


def compare(expectations: list[Expectation], facts: list[Fact]) -> Iterator[tuple[int, str]]:
    used: set[int] = set()
    for expected in expectations:
        found = [index for index, fact in enumerate(facts) if expected.matches(fact)]
        unused = [index for index in found if index not in used]
        if expected.denies and not found:
            continue
        if not expected.denies and unused:
            used.add(unused[0])
            continue
        there = "".join(f"\n    {fact}" for fact in facts if fact.line == expected.line)
        yield expected.line, f"expected `{expected.comment}`; the report has:{there or ' nothing'}"
    for index, fact in enumerate(facts):
        if fact.needs_comment and index not in used:
            yield fact.line, f"unexpected `{fact}`"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rule", help="see only this rule's findings; its notes need comments too")
    parser.add_argument("--figures", action="store_true", help="see no findings")
    parser.add_argument("file", type=Path)
    parser.add_argument("options", nargs=argparse.REMAINDER, help="for warplint")
    given = parser.parse_args()

    command = ["warplint", "--format=json", "--fail-on=never", "--headers=builtin"]
    done = subprocess.run(
        [*command, given.file, *given.options], stdout=subprocess.PIPE, check=False
    )
    report = json.loads(done.stdout)
    if done.returncode != 0:
        for found in report["findings"]:
            if found["rule"] == "compile-error":
                print(f"{found['file']}:{found['line']}: {found['message']}", file=sys.stderr)
        return 2
    if given.figures:
        report["findings"] = []

    expectations = list(read_expectations(given.file.read_text(encoding="utf-8")))
    problems = sorted(compare(expectations, list(read_facts(report, given.rule))))
    if not expectations:
        problems.append((1, "the file has no `//~` comment"))
    for line, problem in problems:
        print(f"{given.file}:{line}: {problem}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
