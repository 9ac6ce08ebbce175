"""The GPU files of a folder or of a compile_commands.json, with the flags that a compiler needs."""

from __future__ import annotations

import json
import shlex
from dataclasses import dataclass, field
from pathlib import Path

# Only these parts of a database's command reach the compiler, so nothing that it names is run.
SOURCE_OPTIONS = ("-D", "-U", "-I", "-isystem", "-include", "-std", "--std", "-cl-std")
NVCC_OPTIONS = ("-arch", "-gencode", "--generate-code", "--gpu-architecture", "-rdc")
NVCC_SWITCHES = ("--expt-relaxed-constexpr", "--extended-lambda", "--expt-extended-lambda")


@dataclass
class Source:
    path: Path
    database: Path | None = None
    # From the database, for the compiler; warplint reads the database itself.
    directory: Path = Path()
    flags: list[str] = field(default_factory=list)

    @property
    def is_opencl(self) -> bool:
        return self.path.suffix.lower() == ".cl"


def compiler_flags(words: list[str], directory: Path, depth: int = 0) -> list[str]:
    """The flags of a command that decide whether the file compiles."""
    kept: list[str] = []
    rest = iter(words)
    for word in rest:
        name, _, value = word.partition("=")
        if name in ("--options-file", "-optf") or word.startswith("@"):
            file = directory / (word[1:] if word.startswith("@") else value or next(rest, ""))
            if file.is_file() and depth < 8:
                kept += compiler_flags(shlex.split(file.read_text()), directory, depth + 1)
        elif name in ("-Xcompiler", "--compiler-options"):
            host = (value or next(rest, "")).replace(",", " ").split()
            kept += [flag for flag in host if flag.startswith(("-D", "-U", "-I")) and flag[2:]]
        elif word.startswith("-X") and not value:
            next(rest, "")
        elif word in SOURCE_OPTIONS + NVCC_OPTIONS:
            kept += [word, next(rest, "")]
        elif word.startswith(SOURCE_OPTIONS + NVCC_OPTIONS) or word in NVCC_SWITCHES:
            kept.append(word)
    # nvcc hands its arguments to a shell.
    return [word for word in kept if not set(word) & set("`$;|&\n")]


def find_sources(place: Path) -> list[Source]:
    if place.is_dir():
        return [
            Source(path, directory=Path.cwd())
            for path in sorted(place.resolve().rglob("*"))
            if path.suffix.lower() in (".cu", ".cl") and path.is_file()
        ]
    sources: dict[Path, Source] = {}
    for entry in json.loads(place.read_text(encoding="utf-8-sig")):
        directory = (place.parent / entry["directory"]).resolve()
        path = (directory / entry["file"]).resolve()
        words = entry.get("arguments") or shlex.split(entry["command"])
        if path.suffix.lower() in (".cu", ".cl") or ("-x", "cu") in zip(words, words[1:]):
            source = Source(path, place.resolve(), directory, compiler_flags(words, directory))
            sources.setdefault(path, source)
    return [sources[path] for path in sorted(sources)]
