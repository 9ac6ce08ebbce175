#!/usr/bin/env python3
"""Checks that the table in docs/ptx.md is the one that Instructions.def gives."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TABLE = ROOT / "lib/Analysis/Prepare/Ptx/Instructions.def"
HEADING = "## Instructions\n"


def spell(name: str, target: str) -> str:
    return f"`{name}` (sm_{target})" if target else f"`{name}`"


def render(table: str) -> str:
    lines = [HEADING, "| Instructions | What warplint makes of them |", "| --- | --- |"]
    _, *models = re.split(r'^MODEL\(\w+, "(.*)"\)$', table, flags=re.MULTILINE)
    for meaning, rows in zip(models[::2], models[1::2]):
        found = re.findall(r'^(?:PTX|EVENT)\("(.*)", \w+, "(\w*)"\)$', rows, re.MULTILINE)
        lines.append(f"| {', '.join(spell(*row) for row in found)} | {meaning} |")
    needs = re.findall(r'^NEEDS\("(.*)", "(\w+)"\)$', table, re.MULTILINE)
    lines += ["", "These modifiers need a newer target than their instruction:"]
    lines.append(", ".join(spell(*row) for row in needs) + ".\n")
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--page", type=Path, default=ROOT / "docs/ptx.md")
    parser.add_argument("--update", action="store_true", help="rewrite the page's table")
    options = parser.parse_args()
    page = options.page.read_text()
    wanted = page.partition(HEADING)[0] + render(TABLE.read_text())
    if options.update:
        options.page.write_text(wanted)
    elif page != wanted:
        print(f"{options.page} is out of date; pass --update", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
