#!/usr/bin/env python3
"""Checks that the pages in docs/rules are complete and true, by running their examples.

A page's `Output` section holds a console block that starts with `$ warplint ... FILE`. FILE is the
first code block of `Flagged`, and then that of `Repaired`. A block whose fence has
`title="NAME"` is saved as NAME beside it, and a console block in `Repaired` replaces the command.
A command with `--exact` is run only where there is an nvcc.
"""

from __future__ import annotations

import argparse
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SECTIONS = [
    "Cost",
    "Flagged",
    "Repaired",
    "Output",
    "When the fix is safe",
    "Known misses and false alarms",
    "Options",
    "Suppressing",
    "References",
]
FENCE = re.compile(r'^```(\w*)(?: title="([^"/]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
SOURCE_SUFFIXES = (".cu", ".cuh", ".cl", ".hip")


class PageError(Exception):
    """What is wrong with a page, and `--update` cannot fix."""


@dataclass
class Example:
    command: str
    source: str
    other_files: dict[str, str]

    def run(self, program: str, *options: str) -> subprocess.CompletedProcess[str]:
        arguments = shlex.split(self.command)[2:]
        names = [word for word in arguments if word.endswith(SOURCE_SUFFIXES)]
        if not self.command.startswith("$ warplint ") or not names:
            raise PageError(f"expected `$ warplint ... FILE`, not `{self.command}`")
        with tempfile.TemporaryDirectory() as folder:
            for name, text in {names[0]: self.source, **self.other_files}.items():
                Path(folder, name).write_text(text, encoding="utf-8")
            return subprocess.run(
                [program, *options, *arguments],
                cwd=folder,
                # No toolkit is there, so that every machine gives the same output.
                env={**os.environ, "CUDA_HOME": folder},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                check=False,
            )


def split_sections(rule: str, page: str) -> dict[str, str]:
    opening, *parts = re.split(r"^## (.*)\n", page, flags=re.MULTILINE)
    if not re.match(rf"# {rule}\n\n\S", opening):
        raise PageError(f"it must open with `# {rule}` and what the rule finds")
    if parts[::2] != SECTIONS:
        raise PageError("its sections must be: " + "; ".join(SECTIONS))
    sections = dict(zip(parts[::2], parts[1::2]))
    for title, body in sections.items():
        if not body.strip():
            raise PageError(f"`{title}` is empty")
    return sections


def read_example(section: str, base: Example) -> Example:
    """The section's blocks, with the rest taken from `base`."""
    example = Example(base.command, base.source, dict(base.other_files))
    for language, title, text in reversed(FENCE.findall(section)):
        if title:
            example.other_files[title] = text
        elif language == "console":
            example.command = text.partition("\n")[0]
        else:
            example.source = text
    return example


def true_page(program: str, rule: str, page: str) -> str:
    """The page with the real output in it."""
    sections = split_sections(rule, page)
    shown = FENCE.search(sections["Output"])
    if not shown:
        raise PageError("`Output` has no console block")
    flagged = read_example(sections["Flagged"], Example(shown[3].partition("\n")[0], "", {}))
    if "--exact" in flagged.command and not shutil.which("nvcc"):
        return page
    output = flagged.run(program).stdout
    if f"[{rule}]" not in output:
        raise PageError(f"the flagged kernel does not trigger the rule:\n{output}")
    repaired = read_example(sections["Repaired"], flagged).run(program, "--notes")
    if repaired.returncode != 0 or f"[{rule}]" in repaired.stdout:
        raise PageError(f"the repaired kernel is not clean:\n{repaired.stdout}")
    return page.replace(shown[0], f"```console\n{flagged.command}\n{output}```")


def with_defaults(page: str, defaults: dict[str, str]) -> str:
    for name, value in defaults.items():
        page = re.sub(rf"^(\| `{name}` \| )[^|]*", rf"\g<1>{value} ", page, flags=re.MULTILINE)
    return page


def true_index(index: str, rules: list[tuple[str, str, str]]) -> str:
    rows = "".join(f"| [{name}]({name}.md) | {level} | {what} |\n" for name, level, what in rules)
    return re.sub(r"(^\| \[.*\n)+", lambda _: rows, index, count=1, flags=re.MULTILINE)


def settle(path: Path, text: str, update: bool) -> list[str]:
    """Holds the file against `text`, or rewrites it."""
    old = path.read_text(encoding="utf-8")
    if old == text:
        return []
    if update:
        path.write_text(text, encoding="utf-8")
        return []
    changes = difflib.unified_diff(old.splitlines(), text.splitlines(), "page", "real", lineterm="")
    return [
        f"{path} is out of date; run utils/testing/rule_pages.py --update\n" + "\n".join(changes)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", metavar="RULE", help="default: all")
    parser.add_argument("--warplint", default=str(ROOT / "build/bin/warplint"), metavar="PATH")
    parser.add_argument("--pages", type=Path, default=ROOT / "docs/rules", metavar="DIR")
    parser.add_argument(
        "--update", action="store_true", help="rewrite outputs, thresholds' defaults and the index"
    )
    options = parser.parse_args()
    program = options.warplint
    if os.sep in program:
        program = os.path.abspath(program)

    listing = subprocess.check_output([program, "explain"], encoding="utf-8")
    rules = re.findall(r"^([\w-]+) +(error|warning|note) +(.*)$", listing, re.MULTILINE)
    names = [name for name, _, _ in rules]
    thresholds = (ROOT / "lib/Checks/Thresholds.def").read_text(encoding="utf-8")
    defaults = dict(re.findall(r'^THRESHOLD\(\w+,\s*"(.*)",\s*([^,]+),', thresholds, re.MULTILINE))
    pages = {path.stem: path.read_text(encoding="utf-8") for path in options.pages.glob("*.md")}

    index = true_index(pages.pop("README"), rules)
    problems = settle(options.pages / "README.md", index, options.update)
    for rule in options.rules or names:
        path = options.pages / f"{rule}.md"
        try:
            if rule not in pages:
                raise PageError("the rule has no page")
            page = with_defaults(true_page(program, rule, pages[rule]), defaults)
            problems += settle(path, page, options.update)
        except PageError as error:
            problems.append(f"{path}: {error}")
    if not options.rules:
        problems += [f"{name}.md is the page of no rule" for name in pages if name not in names]
        problems += [
            f"no page's Options table has the threshold `{name}`"
            for name in defaults
            if not any(f"\n| `{name}` |" in page for page in pages.values())
        ]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
