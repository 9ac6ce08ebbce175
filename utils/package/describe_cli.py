#!/usr/bin/env python3
"""Writes the man page and the shell completions, from what the program says of itself."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

OPTION = re.compile(r"^  (-[\w-]+(?:, -[\w-]+)?)(?: ([A-Z]\S*))? +(\S.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Option:
    names: list[str]
    value: str
    help: str


class Program:
    def __init__(self, path: str) -> None:
        self.path = path
        self.help = self.run("--help")
        self.commands = re.findall(r"^  warplint ([a-z]+)", self.help, re.MULTILINE)
        self.rules = re.findall(r"^([\w-]+) +(?:error|warning|note) ", self.run("explain"), re.M)
        targets = json.loads(self.run("archs", "--format", "json"))
        formats = self.help.partition("Formats: ")[2].partition(".")[0]
        self.choices = {
            "--arch": [target["name"] for target in targets["architectures"] + targets["cards"]],
            "--color": ["auto", "always", "never"],
            "--fail-on": ["error", "warning", "note", "never"],
            "--format": formats.split(", "),
            "--headers": ["auto", "builtin", "toolkit"],
            "--space": ["shared", "global"],
        }

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([self.path, *arguments], text=True)

    def options(self, command: str = "") -> list[Option]:
        text = self.run(command, "--help") if command else self.help
        return [Option(names.split(", "), *rest) for names, *rest in OPTION.findall(text)]


def roff(text: str) -> str:
    escaped = text.replace("\\", "\\e").replace("-", "\\-")
    return re.sub(r"^([.'])", r"\\&\1", escaped, flags=re.MULTILINE)


def man_page(program: Program) -> str:
    about, usage = program.help.split("\n\n")[:2]
    lines = [f'.TH WARPLINT 1 "" "{program.run("--version").strip()}"']
    lines += [".SH NAME", r"warplint \- static analyser for GPU kernels"]
    lines += [".SH SYNOPSIS", ".nf", *(roff(line.strip()) for line in usage.split("\n")[1:]), ".fi"]
    lines += [".SH DESCRIPTION", roff(about), ".SH OPTIONS"]
    for option in program.options():
        heading = rf"\fB{roff(', '.join(option.names))}\fR \fI{roff(option.value)}\fR"
        lines += [".TP", heading, roff(option.help)]
    lines += [".PP", roff(program.help.split("\n\n")[-1].strip()), ".SH COMMANDS"]
    for command in program.commands:
        lines += [f".SS {command}", ".nf", roff(program.run(command, "--help").strip()), ".fi"]
    lines += [".SH RULES", ".nf", roff(program.run("explain").strip()), ".fi"]
    lines += [".SH FILES", r"The nearest \fB.warplint.yaml\fR holds the configuration."]
    lines += [r"The manual is in \fBshare/doc/warplint\fR."]
    return "\n".join(lines) + "\n"


def words_of(program: Program, command: str) -> str:
    words = [name for option in program.options(command) for name in option.names]
    words += {"": program.commands, "explain": program.rules}.get(command, [])
    return " ".join(words)


def bash_completion(program: Program) -> str:
    lines = ["_warplint() {", "  local words", "  case $3 in"]
    lines += [
        f"    {name}) words='{' '.join(values)}' ;;" for name, values in program.choices.items()
    ]
    lines += ["    *) case ${COMP_WORDS[1]} in"]
    lines += [f"      {name}) words='{words_of(program, name)}' ;;" for name in program.commands]
    lines += [f"      *) words='{words_of(program, '')}'"]
    lines += ["         [[ $2 == -* ]] || { compopt -o filenames 2>/dev/null"]
    lines += [
        '           mapfile -t COMPREPLY < <(compgen -f -- "$2"; compgen -W "$words" -- "$2")'
    ]
    lines += ["           return; } ;;", "    esac ;;", "  esac"]
    lines += ['  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")', "}"]
    return "\n".join([*lines, "complete -o default -F _warplint warplint", ""])


def zsh_completion(program: Program) -> str:
    lines = ["#compdef warplint", "case $words[CURRENT-1] in"]
    lines += [
        f"  {name}) compadd {' '.join(values)} ;;" for name, values in program.choices.items()
    ]
    lines += ["  *) case $words[2] in"]
    lines += [f"    {name}) compadd -- {words_of(program, name)} ;;" for name in program.commands]
    lines += [f"    *) compadd -- {words_of(program, '')} ;;", "  esac", "  _files ;;", "esac"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warplint")
    parser.add_argument("share", type=Path, help="the folder to write under, as PREFIX/share")
    options = parser.parse_args()
    program = Program(options.warplint)
    for name, text in {
        "man/man1/warplint.1": man_page(program),
        "bash-completion/completions/warplint": bash_completion(program),
        "zsh/site-functions/_warplint": zsh_completion(program),
    }.items():
        path = options.share / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
