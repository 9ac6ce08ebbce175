"""What nvcc and ptxas make of a CUDA file's kernels, cached on disk."""

from __future__ import annotations

import hashlib
import json
import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

CACHE_VERSION = 1
# The one number that a kernel template's instantiations may add to a score.
INSTANTIATIONS = 3
# A compiler that needs more processor time than this is stopped, and the file left out.
COMPILER_SECONDS = 30

ENTRY = re.compile(r"\.entry\s+([\w$]+)")
USAGE = re.compile(
    r"Compiling entry function '([\w$]+)'.*?(\d+) bytes stack frame, (\d+) bytes spill stores, "
    r"(\d+) bytes spill loads.*?Used (\d+) registers",
    re.DOTALL,
)


@dataclass(frozen=True)
class Usage:
    frame_bytes: int
    spill_store_bytes: int
    spill_load_bytes: int
    registers: int


def template_name(mangled: str) -> str:
    """The last identifier before a mangled name's template arguments or parameters."""
    name, at = mangled, len(m[0]) if (m := re.match(r"_ZN?L?", mangled)) else len(mangled)
    while length := re.match(r"L?(\d+)", mangled[at:]):
        at += len(length[0]) + int(length[1])
        name = mangled[at - int(length[1]) : at]
    return name


def sample_entries(ptx: str) -> list[str]:
    """Every kernel, but only a few instantiations of each, chosen by the hash of their names."""
    families: dict[str, list[str]] = defaultdict(list)
    for mangled in sorted(set(ENTRY.findall(ptx)), key=digest):
        families[template_name(mangled)].append(mangled)
    return sorted(name for family in families.values() for name in family[:INSTANTIATIONS])


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps([CACHE_VERSION, *parts], default=str).encode()).hexdigest()


def run_limited(command: list[str]) -> subprocess.CompletedProcess[str]:
    limited = ["prlimit", f"--cpu={COMPILER_SECONDS}", "--core=0", *command]
    return subprocess.run(limited, capture_output=True, text=True, errors="replace")


def save(path: Path, text: str) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(text)
    partial.replace(path)


@dataclass
class Compiler:
    """The cache is blind to edits of headers and to a change of toolkit."""

    cache: Path
    cached_only: bool = False

    def ptx(self, source: Path, flags: list[str], arch: str) -> Path | None:
        saved = self.cache / f"{digest(source, source.read_bytes().hex(), flags, arch)}.ptx"
        if not saved.exists() and not self.cached_only:
            command = ["nvcc", "-ptx", "-w", f"-arch={arch}", *flags, str(source)]
            output = saved.with_suffix(".out")
            compiled = run_limited([*command, "-o", str(output)]).returncode == 0
            save(saved, output.read_text(errors="replace") if compiled else "")
            output.unlink(missing_ok=True)
        return saved if saved.exists() and saved.stat().st_size else None

    def usage(
        self, source: Path, flags: list[str], arch: str, cap: int | None = None
    ) -> dict[str, Usage]:
        """By mangled name; empty if the file does not compile. `cap` is `-maxrregcount`."""
        # The cap changes the PTX too: nvcc computes values anew to get under it.
        limit = [f"-maxrregcount={cap}"] if cap else []
        flags = [*flags, *limit]
        # From sm_80 to sm_90 nvcc writes the same PTX for source that does not ask which it is.
        shared = self.ptx(source, flags, "sm_80") if re.fullmatch(r"sm_(8\d|90)", arch) else None
        asks = any("__CUDA_ARCH__" in file.read_text(errors="replace") for file in kin(source))
        ptx = shared if shared and not asks else self.ptx(source, flags, arch)
        if not ptx:
            return {}
        saved = self.cache / f"{digest(ptx.name, arch, cap)}.log"
        if not saved.exists():
            entries = sample_entries(ptx.read_text())
            if self.cached_only or not entries:
                return {}
            command = ["ptxas", "-v", f"-arch={arch}", "-o", "/dev/null", str(ptx)]
            command += [f"--entry={','.join(entries)}", *limit]
            save(saved, run_limited(command).stderr)
        found = USAGE.findall(saved.read_text())
        return {name: Usage(*map(int, figures)) for name, *figures in found}


def kin(source: Path) -> set[Path]:
    """A file and those that it includes by a path from its own folder, at any depth."""
    found, pending = {source}, [source]
    while pending:
        file = pending.pop()
        for name in re.findall(r'#\s*include\s*"([^"]+)"', file.read_text(errors="replace")):
            if (included := (file.parent / name).resolve()).is_file() and included not in found:
                found.add(included)
                pending.append(included)
    return found
