# RUN: %converse
import json
from pathlib import Path

from lsp_client import Client


def codes(path):
    return [(each["code"], each["severity"]) for each in client.diagnostics(path)]


def write_database(step):
    command = f"nvcc -DSTEP={step} -arch=sm_90 -c gather.cu"
    entry = {"directory": str(Path.cwd()), "file": "gather.cu", "command": command}
    Path("compile_commands.json").write_text(json.dumps([entry]))


Path(".git").mkdir()
write_database(32)
client = Client().start()

# A header is analysed through the file that instantiates its template.
client.open("gather.cuh")
assert codes("gather.cuh") == [("uncoalesced-access", 2)]
assert "sm_90" in client.about("gather.cuh", "textDocument/codeLens")[0]["command"]["title"]

# Changes on the disk are followed with no word from the editor.
Path(".warplint.yaml").write_text("rules: {uncoalesced-access: error}\n")
assert codes("gather.cuh") == [("uncoalesced-access", 1)]
write_database(1)
assert codes("gather.cuh") == []

Path("step.h").write_text("constexpr int Step = 1;\n")
client.open(
    "user.cu",
    '#include "step.h"\n__global__ void k(int *p) { p[threadIdx.x * Step] = 0; }\n',
)
assert codes("user.cu") == []
Path("step.h").write_text("constexpr int Step = 64;\n")
assert codes("user.cu") == [("uncoalesced-access", 1)]

# A setup.py that appears, and then changes, is followed too.
Path("compile_commands.json").unlink()
client.open(
    "ext.cu",
    "#ifndef STEP\n#define STEP 1\n#endif\n"
    "__global__ void k(int *p) { p[threadIdx.x * STEP] = 0; }\n",
)
assert codes("ext.cu") == []
for step, is_strided in ((64, True), (1, False)):
    Path("setup.py").write_text(f"CUDAExtension('e', ['ext.cu'], define_macros=[('STEP', {step})])")
    assert (("uncoalesced-access", 1) in codes("ext.cu")) == is_strided
assert client.stop() == 0
