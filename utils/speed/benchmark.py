#!/usr/bin/env python3
"""Times warplint beside `nvcc -cubin -Xptxas -v`, on the same files, one job each.

Each file is timed with nothing cached, after an edit that leaves its headers alone, and with
nothing changed. The edit adds a line to the first kernel in a copy of the file, in a mirror of its
folder, so no source is touched. Files that nvcc or warplint cannot compile are left out, and
listed. The last report must be the same as with no cache, or the benchmark fails.

    utils/speed/benchmark.py --generated
    utils/speed/benchmark.py test/truth/kernels
    utils/speed/benchmark.py --sample 20 PROJECT -- -I PROJECT/include
"""

from __future__ import annotations

import argparse
import fcntl
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CASES = ("nothing cached", "file edited", "nothing changed")

KERNEL_HEAD = re.compile(rb"(?m)^([^/\n]*__global__[^;\\]*?\)\s*\{)")


class LeftOut(Exception):
    pass


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    peak_mib: float
    code: int
    output: bytes


def timed(command: list[str], folder: Path, cache: Path) -> Run:
    """Counts the children that the command waits for, and so not warplint's background process."""
    start = time.perf_counter()
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, "WARPLINT_CACHE_DIR": str(cache)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    wall = time.perf_counter() - start
    if (cache / "lock").exists():
        with (cache / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
    cpu = usage.ru_utime + usage.ru_stime
    return Run(wall, cpu, usage.ru_maxrss / 1024, process.returncode, output)


def mirror(source: Path, scratch: Path) -> Path:
    """A copy of the file from which every relative #include finds what it did."""
    copy = scratch
    for folder, name in zip(reversed(source.parents), source.parts[1:]):
        copy.mkdir(exist_ok=True)
        for entry in folder.iterdir():
            if entry.name != name:
                (copy / entry.name).symlink_to(entry)
        copy /= name
    shutil.copyfile(source, copy)
    return copy


def measure(source: Path, args: argparse.Namespace, flags: list[str]) -> list[Run]:
    """nvcc's run, one for each case, and one with no cache; most are medians of the repeats."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        copy = mirror(source, scratch / "tree")
        cache = scratch / "cache"
        nvcc = [args.nvcc, "-cubin", "-Xptxas", "-v", f"-arch={args.arch}", *flags]
        nvcc += [str(copy), "-o", str(scratch / "out.cubin")]
        warplint = [args.warplint, "-j1", "--notes", "--summary", "--arch", args.arch]
        warplint += [str(copy), "--", *flags]

        def edit() -> None:
            added = b'\\1\n  asm volatile("");'
            copy.write_bytes(re.sub(KERNEL_HEAD, added, copy.read_bytes(), count=1))

        def median(command: list[str], prepare: Callable[[], None] = lambda: None) -> Run:
            runs = []
            for _ in range(args.repeats):
                prepare()
                runs.append(timed(command, Path.cwd(), cache))
                if runs[-1].code not in ((0,) if command is nvcc else (0, 1)):
                    raise LeftOut(f"{Path(command[0]).name} exits with {runs[-1].code}")
            return Run(
                statistics.median(run.wall for run in runs),
                statistics.median(run.cpu for run in runs),
                max(run.peak_mib for run in runs),
                runs[-1].code,
                runs[-1].output,
            )

        return [
            median(nvcc),
            median(warplint, lambda: shutil.rmtree(cache, ignore_errors=True)),
            median(warplint, edit),
            median(warplint),
            timed([args.warplint, "--no-cache", *warplint[1:]], Path.cwd(), cache),
        ]


def generate(folder: Path) -> list[Path]:
    """Files of the kinds on which an analyser may lose to a compiler."""
    plain = "__global__ void k{0}(float *out, const float *in, int n) {{\n  float sum = 0;\n"
    plain += "  for (int k = 0; k < n; ++k)\n    sum += in[k * n + threadIdx.x] * {0};\n"
    plain += "  out[blockIdx.x * 256 + threadIdx.x] = sum;\n}}\n"
    plain += "void run{0}(float *p, int n) {{ k{0}<<<n, 256>>>(p, p + n, n); }}\n"
    transpose = (ROOT / "examples/transpose.cu").read_text().split("int main")[0]
    transpose += "void run(float *p) { transpose<<<dim3(64, 64), dim3(32, 32)>>>(p, p, 2048); }\n"
    renamed = (re.sub(r"\b(transpose|run)\b", rf"\g<1>{i}", transpose) for i in range(40))
    texts = {
        "50-kernels": "".join(map(plain.format, range(50))),
        "40-repairs": "".join(renamed),
        "20000-commands": plain.format(0),
    }
    for name, text in texts.items():
        (folder / name / ".git").mkdir(parents=True)
        (folder / name / f"{name}.cu").write_text(text)
    flags = " ".join(f"-I/usr/include/part{i} -DOPTION_{i}=1" for i in range(8))
    names = ["20000-commands.cu", *(f"src/{i // 100}/{i}.cu" for i in range(1, 20000))]
    commands = [{"directory": ".", "file": n, "command": f"nvcc {flags} -c {n}"} for n in names]
    (folder / "20000-commands/compile_commands.json").write_text(json.dumps(commands, indent=2))
    return [folder / name / f"{name}.cu" for name in texts]


def print_medians(rows: list[list[Run]]) -> None:
    print(f"\n| Medians of {len(rows)} | Wall | CPU | nvcc/wall | nvcc/CPU | Memory | Worst |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for index, case in enumerate(("nvcc", *CASES)):
        wall = statistics.median(row[index].wall for row in rows)
        cpu = statistics.median(row[index].cpu for row in rows)
        wall_ratio = statistics.median(row[0].wall / row[index].wall for row in rows)
        cpu_ratio = statistics.median(row[0].cpu / row[index].cpu for row in rows)
        peak = statistics.median(row[index].peak_mib for row in rows)
        print(
            f"| {case} | {wall * 1000:.0f} ms | {cpu * 1000:.0f} ms "
            f"| {wall_ratio:.1f} | {cpu_ratio:.1f} | {peak:.0f} MiB "
            f"| {min(row[0].wall / row[index].wall for row in rows):.1f} |"
        )


def main() -> int:
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, help=".cu files, or folders to search")
    parser.add_argument("--generated", action="store_true", help="add some hard, generated files")
    parser.add_argument("--warplint", default=str(ROOT / "build/bin/warplint"))
    parser.add_argument("--nvcc", default="nvcc")
    parser.add_argument("--arch", default="sm_80")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--sample", type=int, help="take this many files, at random")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(words[:split])
    for program in (args.warplint, args.nvcc):
        if not shutil.which(program):
            parser.error(f"cannot run {program}")

    sources = sorted(
        file.resolve()
        for path in args.paths
        for file in (path.rglob("*.cu") if path.is_dir() else [path])
    )
    scratch = tempfile.TemporaryDirectory()
    if args.generated:
        sources += generate(Path(scratch.name))
    if args.sample:
        random.Random(args.seed).shuffle(sources)
    print(f"{'wall/CPU in ms':32}" + "".join(f"{case:>17}" for case in ("nvcc", *CASES)))
    rows: list[list[Run]] = []
    differs = False
    for source in sources:
        try:
            row = measure(source, args, words[split + 1 :])
        except (LeftOut, OSError) as cause:
            print(f"{source.name:32}left out: {cause}")
            continue
        cells = "".join(f"{run.wall * 1000:.0f}/{run.cpu * 1000:.0f}".rjust(17) for run in row[:-1])
        same = len({(run.code, run.output) for run in row[2:]}) == 1
        print(f"{source.name:32}{cells}" + ("" if same else "  THE REPORTS DIFFER"), flush=True)
        differs |= not same
        rows.append(row)
        if len(rows) == args.sample:
            break
    if rows:
        print_medians(rows)
    return 1 if differs or not rows else 0


if __name__ == "__main__":
    sys.exit(main())
