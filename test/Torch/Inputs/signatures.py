"""Prints each kernel of a file that must compile whole, with its block and without parameters."""

import json
import subprocess
import sys

command = ["warplint", "--headers=builtin", "--format=json", "--fail-on=never", *sys.argv[1:]]
report = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
for finding in report["findings"]:
    if finding["rule"] in ("host-code", "compile-error", "not-analysed"):
        sys.exit(json.dumps(finding, indent=2))
for line in sorted(
    f"{kernel['signature'].split('(')[0]} {kernel['launch']['block'][0]}"
    for kernel in report["kernels"]
):
    print(line)
