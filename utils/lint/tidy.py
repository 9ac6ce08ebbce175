#!/usr/bin/env python3
"""Runs clang-tidy on the project's C++ in parallel, skipping what has passed before.

A pass is remembered under a hash of the file, the project headers that it includes, its flags,
.clang-tidy and clang-tidy's version. The checkout's path is left out, so clones share their passes.
The headers come from Ninja's records: build first, or every file is checked every time.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Unit:
    """One compile command."""

    source: Path
    arguments: list[str]
    inputs: list[Path] | None  # the project's files that it reads; None if not known


def stamp_folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache) / "warplint-dev" / "tidy"


def recorded_inputs(build: Path) -> dict[str, list[Path]]:
    """For each object file that Ninja has built, the project's files that it was built from."""
    if not (build / "build.ninja").exists():
        return {}
    listing = subprocess.check_output(["ninja", "-C", str(build), "-t", "deps"], text=True)
    inputs: dict[str, list[Path]] = {}
    resolved: dict[str, Path] = {}
    for record in listing.strip().split("\n\n"):
        heading, *names = record.split("\n")
        if not heading.endswith("(VALID)"):
            continue
        for name in set(names) - resolved.keys():
            resolved[name] = (build / name.strip()).resolve()
        paths = {resolved[name] for name in names}
        inputs[heading.split(": #deps")[0]] = sorted(p for p in paths if p.is_relative_to(ROOT))
    return inputs


def read_units(build: Path) -> list[Unit]:
    """The commands for our own sources, and not for generated ones."""
    inputs = recorded_inputs(build)
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["directory"], entry["file"]).resolve()
        if source.is_relative_to(ROOT) and not source.is_relative_to(build):
            arguments = shlex.split(entry["command"])
            units.append(Unit(source, arguments, inputs.get(arguments[arguments.index("-o") + 1])))
    return units


def fingerprint(unit: Unit, version: bytes) -> str | None:
    if unit.inputs is None:
        return None
    settings = [folder / ".clang-tidy" for folder in unit.source.parents]
    parts = [version, *map(os.fsencode, unit.arguments)]
    for path in [unit.source, *unit.inputs, *settings]:
        if path.is_relative_to(ROOT) and path.exists():
            parts += [bytes(path), path.read_bytes()]
    return hashlib.sha256(b"\0".join(parts).replace(bytes(ROOT), b"<root>")).hexdigest()


def check(unit: Unit, stamp: Path | None, command: list[str]) -> bool:
    done = subprocess.run(
        [*command, str(unit.source)], capture_output=True, text=True, errors="replace", check=False
    )
    name = unit.source.relative_to(ROOT)
    if done.returncode != 0:
        print(f"FAILED {name}\n{done.stdout}{done.stderr}", flush=True)
        return False
    print(f"ok {name}", flush=True)
    if stamp:
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders (default: all)")
    parser.add_argument("-p", "--build", type=Path, default=ROOT / "build")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    options = parser.parse_args()

    build = options.build.resolve()
    if not (build / "compile_commands.json").exists():
        parser.error(f"{build} has no compile_commands.json; run `cmake --preset default`")
    if not shutil.which(options.clang_tidy):
        parser.error(f"{options.clang_tidy} is not installed; run `utils/setup.sh --lint`")
    units = read_units(build)
    wanted = [path.resolve() for path in options.paths] or [ROOT]
    for path in wanted:
        if not any(unit.source.is_relative_to(path) for unit in units):
            parser.error(f"the build compiles nothing in {path}")
    units = [unit for unit in units if any(map(unit.source.is_relative_to, wanted))]

    # Later lines name the processor, which does not affect the result.
    about = subprocess.check_output([options.clang_tidy, "--version"]).splitlines()
    version = b"".join(line for line in about if b"version" in line)
    command = [options.clang_tidy, "--quiet", "-p", str(build)]
    with ThreadPoolExecutor(max(options.jobs, 1)) as pool:
        runs = []
        for unit in units:
            key = fingerprint(unit, version)
            stamp = stamp_folder() / key if key else None
            if not (stamp and stamp.exists()):
                runs.append(pool.submit(check, unit, stamp, command))
        failed = sum(not run.result() for run in runs)
    print(f"clang-tidy: {len(runs)} checked, {len(units) - len(runs)} unchanged, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
