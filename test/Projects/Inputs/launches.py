"""Runs warplint, and prints a line for each file, kernel and finding of its report."""

import json
import subprocess
import sys


def shape(extents):
    return "x".join(map(str, extents)) if extents else "?"


def place(where):
    return f"{where['file']}:{where['line']}" if where else "nowhere"


run = subprocess.run(["warplint", "--format=json", *sys.argv[1:]], stdout=subprocess.PIPE)
report = json.loads(run.stdout)
for file in report["files"]:
    print("file", file["path"], file["status"])
for kernel in report["kernels"]:
    words = ["kernel", kernel["signature"].split("(")[0], kernel["language"], kernel["arch"]]
    if launch := kernel["launch"]:
        shared = kernel["dynamic_shared_bytes"]
        words += [f"block={shape(launch['block'])}", f"grid={shape(launch['grid'])}"]
        words += [f"shared={'?' if shared is None else shared}"]
        words += [f"{name}={value}" for name, value in launch["arguments"].items()]
        words += ["runtime" if launch["runtime_choice"] else launch["source"]]
        words += [place(launch["location"])]
    print(*words, kernel["status"])
for found in report["findings"]:
    if found["severity"] != "note" or found["rule"] in ("not-analysed", "compile-flags"):
        where = f"{place(found)}:{found['column']}"
        print(found["severity"], found["rule"], where, found["message"])
print("exit", run.returncode)
