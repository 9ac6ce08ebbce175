#!/usr/bin/env python3
"""Checks that `warplint --fix` keeps the output of random kernels, by running them on the CPU.

Each project that was edited is run before and after, in every configuration and at several values
of its argument, with its array bounds checked. A project is a function of its seed alone.
"""

from __future__ import annotations

import argparse
import difflib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from random_layouts import CONFIGURATIONS, HEADER, Generator

ROOT = Path(__file__).resolve().parents[2]
BATCH = 50

Project = dict[str, str]


def fix(warplint: str, projects: dict[int, Project], folder: Path) -> dict[int, Project]:
    """The projects that `--fix` has changed."""
    for seed, files in projects.items():
        (folder / str(seed)).mkdir()
        for name, text in files.items():
            (folder / str(seed) / name).write_text(text)
    command = [warplint, "--fix", "--fail-on=never", "--no-cache", *map(str, projects)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    edited = {
        seed: {name: (folder / str(seed) / name).read_text() for name in files}
        for seed, files in projects.items()
    }
    return {seed: files for seed, files in edited.items() if files != projects[seed]}


def native_source(projects: dict[int, Project]) -> str:
    """Each source file in each configuration that it tests, in a namespace of its own."""
    source, calls = '#include "fixes.h"\n', ""
    for seed, files in projects.items():
        for name in sorted(files.keys() - {HEADER}):
            text = files[name].replace(f'#include "{HEADER}"\n', files.get(HEADER, ""))
            text = re.sub(r"(k(?:<\d+>)?)<<<1, (.*)>>>(.*);", r"launch(\2, [=] { \1\3; });", text)
            for at, macros in enumerate(CONFIGURATIONS):
                if not all(macro in text for macro in macros):
                    continue
                space = f"seed{seed}_{name[0]}{at}"
                unit = "".join(f"#define {macro} {value}\n" for macro, value in macros.items())
                unit += f"namespace {space} {{\n{text}}}\n"
                defined = re.findall(r"#define (\w+)", unit)
                source += unit + "".join(f"#undef {macro}\n" for macro in defined)
                for run in re.findall(r"void (run\d)", text):
                    calls += f'check("{seed}", {space}::{run});\n'
    return f"{source}int main() {{\n{calls}}}\n"


def outputs(compiler: str, projects: dict[int, Project], folder: Path) -> str | None:
    """None if one of them does not compile, or leaves an array."""
    (folder / "kernels.cpp").write_text(native_source(projects))
    bounds = ["-fsanitize=local-bounds", "-fsanitize-trap=local-bounds"]
    include = f"-I{ROOT}/test/Differential/Inputs"
    command = [compiler, "-std=c++20", "-w", include, *bounds, "kernels.cpp"]
    if subprocess.run(command, cwd=folder, check=False).returncode != 0:
        return None
    done = subprocess.run([folder / "a.out"], capture_output=True, encoding="utf-8", check=False)
    return done.stdout if done.returncode == 0 else None


def broken(
    compiler: str, before: dict[int, Project], after: dict[int, Project], folder: Path
) -> list[int]:
    """The seeds whose output has changed."""
    expected = outputs(compiler, {seed: before[seed] for seed in after}, folder)
    if expected is None:
        sys.exit(f"the generator has made a bad kernel, among seeds {sorted(after)}")
    if outputs(compiler, after, folder) == expected:
        return []
    if len(after) == 1:
        return list(after)
    halves = (dict(list(after.items())[first::2]) for first in (0, 1))
    return [seed for half in halves for seed in broken(compiler, before, half, folder)]


def show(seed: int, before: Project, after: Project) -> None:
    for name, text in before.items():
        print(f"// seed {seed}: {name}")
        lines = difflib.ndiff(text.splitlines(), after[name].splitlines())
        print("\n".join(line for line in lines if not line.startswith("?")), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first project")
    parser.add_argument("--projects", type=int, default=BATCH, metavar="N")
    parser.add_argument("--warplint", default=str(ROOT / "build/bin/warplint"), metavar="PATH")
    parser.add_argument("--clang", default=shutil.which("clang++-22") or "clang++", metavar="PATH")
    options = parser.parse_args()
    warplint = shutil.which(options.warplint)
    if not warplint:
        parser.error(f"cannot run {options.warplint}")

    fixed = failed = 0
    seeds = range(options.seed, options.seed + options.projects)
    for first in range(0, len(seeds), BATCH):
        before = {seed: Generator(seed).project() for seed in seeds[first : first + BATCH]}
        with tempfile.TemporaryDirectory() as name:
            after = fix(str(Path(warplint).absolute()), before, Path(name))
            fixed += len(after)
            for seed in broken(options.clang, before, after, Path(name)):
                failed += 1
                show(seed, before[seed], after[seed])
    print(f"{len(seeds)} projects, {fixed} fixed, {failed} broken by their fix")
    return 1 if failed or not fixed else 0


if __name__ == "__main__":
    sys.exit(main())
