"""Compares a released report with today's."""

import json
import sys
from pathlib import Path


def holds(old, new, path=""):
    """Fields may have been added, but none dropped or changed."""
    if isinstance(old, dict):
        for key, value in old.items():
            holds(value, new[key], f"{path}.{key}")
    elif isinstance(old, list):
        assert len(old) == len(new), path
        for at, (one, other) in enumerate(zip(old, new)):
            holds(one, other, f"{path}[{at}]")
    else:
        assert old == new, f"{path}: {old} became {new}"


def run_of(report, rules):
    """What a configuration decides, and a better analysis or a new rule leaves alone."""
    return {
        "files": [file["path"] for file in report["files"]],
        "kernels": [
            {key: kernel[key] for key in ("id", "arch", "card", "launch", "dynamic_shared_bytes")}
            for kernel in report["kernels"]
        ],
        "findings": [
            (found["rule"], found["fingerprint"])
            for found in report["findings"]
            if found["rule"] in rules
        ],
    }


command, *paths = sys.argv[1:]
reports = [json.loads(Path(path).read_text(encoding="utf-8")) for path in paths]
released = {found["rule"] for found in reports[0]["findings"]}
if command == "left":
    print(*sorted({found["rule"] for found in reports[1]["findings"]} & released))
elif command == "rules":
    print(*sorted(released))
elif command == "same-run":
    holds(*(run_of(report, released) for report in reports))
else:
    holds(*reports)
