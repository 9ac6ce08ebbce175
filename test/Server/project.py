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

# So is the host that launches a kernel, saved or not. A string is analysed as it is typed.
HOST = """#include <CL/cl.h>
void run(cl_program p, cl_command_queue q) {
  size_t all = 4096, group = 64;
  int step = STEP;
  cl_kernel k = clCreateKernel(p, "spread", 0);
  clSetKernelArg(k, 1, sizeof(step), &step);
  clEnqueueNDRangeKernel(q, k, 1, 0, &all, &group, 0, 0, 0);
}"""
SPREAD = "__kernel void spread(__global int *p, int step) { p[get_global_id(0) * step] = 0; }"
Path("host.c").write_text(HOST.replace("STEP", "1"))
client.open("spread.cl", SPREAD)
assert codes("spread.cl") == []
Path("host.c").write_text(HOST.replace("STEP", "64"))
assert codes("spread.cl") == [("uncoalesced-access", 1)]
client.open("host.c", HOST.replace("STEP", "1"))
assert codes("spread.cl") == []
own = SPREAD.replace("spread", "own").replace("* step", "* 64")
client.open("script.py", f'source = "{own}"\n')
assert codes("script.py") == [("uncoalesced-access", 1)]
assert client.stop() == 0
