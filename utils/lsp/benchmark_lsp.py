#!/usr/bin/env python3
"""Times the language server from an edit to fresh diagnostics, beside `nvcc -cubin`.

Each edit adds a comment to the end of the buffer, with no debounce. Then one file is edited many
times, and the memory of the server and its workers is shown along the way.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lsp_client import Client

ROOT = Path(__file__).resolve().parents[2]


def median_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def edit(client: Client, path: str, text: str) -> None:
    client.change(path, {"text": f"{text}\n// edit {client.versions[path]}\n"})
    client.diagnostics(path)


def resident_mib(process: int) -> float:
    """Of the process and all below it, with shared pages counted once."""
    try:
        rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:
        return 0
    own = sum(int(line.split()[1]) for line in rollup.splitlines() if line.startswith("Pss:"))
    return own / 1024 + sum(resident_mib(int(child)) for child in children)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE.cu")
    parser.add_argument("--edits", type=int, default=1000, help="for the memory figures")
    parser.add_argument("--warplint", default=str(ROOT / "build/bin/warplint"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WARPLINT_CACHE_DIR"] = scratch
        client = Client(options.warplint).start()
        ratios = []
        for path in options.files:
            text = Path(path).read_text(encoding="utf-8")
            client.open(path)
            client.diagnostics(path)
            # The headers are precompiled meanwhile, as they are while a person reads the file.
            nvcc = ["nvcc", "-cubin", "-w", "-arch=sm_80", "-o", f"{scratch}/out", path]
            theirs = median_seconds(partial(subprocess.check_call, nvcc), 3)
            ours = median_seconds(partial(edit, client, path, text), 9)
            ratios.append(theirs / ours)
            print(f"{ours * 1000:6.0f} ms, nvcc {theirs * 1000:5.0f} ms  {path}", flush=True)
        print(f"median: {statistics.median(ratios):.1f} times faster than nvcc")

        for count in range(1, options.edits + 1):
            edit(client, path, text)
            if count == 10 or count % 250 == 0:
                print(f"after {count} edits: {resident_mib(client.server.pid):.0f} MiB", flush=True)
        client.stop()


if __name__ == "__main__":
    main()
