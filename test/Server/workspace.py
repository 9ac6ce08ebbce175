# RUN: %converse
"""Workspace folders, the client's process, and what a client says that it can do."""

import subprocess
import sys
from pathlib import Path

from lsp_client import CAPABILITIES, Client, lines, position, uri_of

KERNEL = """#include "pitch.h"
// warplint: block=256 grid=9999
__global__ void k(float *out) { out[(blockIdx.x * 256 + threadIdx.x) * PITCH] = 0; }
"""
for name, pitch in (("dense", 1), ("strided", 32)):
    Path(name, "settings").mkdir(parents=True)
    Path(name, "settings/pitch.h").write_text(f"#define PITCH {pitch}\n")
    Path(name, "k.cu").write_text(KERNEL)
    Path(name, "plain.h").write_text("__global__ void h(float *p) { p[threadIdx.x * 32] = 0; }")


def folder(name):
    return {"uri": uri_of(name), "name": name}


def start(capabilities, *options, **params):
    client = Client(options=["-I", "settings", *options])
    params = {"workspaceFolders": [folder("strided")], "capabilities": capabilities, **params}
    return client, client.ask("initialize", params)["result"]["capabilities"]


# Relative options start from each file's own folder.
client, offered = start(CAPABILITIES)
assert offered["workspace"]["workspaceFolders"]["changeNotifications"]
change = {"event": {"added": [folder("dense")], "removed": []}}
client.notify("workspace/didChangeWorkspaceFolders", change)
client.open("dense/k.cu")
client.open("strided/k.cu")
client.open("dense/plain.h")
assert client.diagnostics("dense/k.cu") == []
assert [each["code"] for each in client.diagnostics("dense/plain.h")] == ["uncoalesced-access"]
(found,) = client.diagnostics("strided/k.cu")

# Each note is said once, and the picture comes before them.
text = client.about("strided/k.cu", "textDocument/hover", position=position(2, 33))
text = text["contents"]["value"]
related = [each["message"] for each in found["relatedInformation"]]
assert len(related) == 1 and "assumes blocks of 256" in related[0], related
assert "blocks of 256" not in text and text.index("```") < text.index("128 bytes apart"), text
assert client.stop() == 0

# With no support for literals, an action is a command that has the client apply the edit.
client, offered = start({"workspace": {"applyEdit": True}})
assert offered["codeActionProvider"] is True
client.open("strided/k.cu")
(found,) = client.diagnostics("strided/k.cu")
assert "relatedInformation" not in found and "128 bytes apart" in found["message"]
(command,) = client.about("strided/k.cu", "textDocument/codeAction", range=lines(2, 2))
assert command["command"] in offered["executeCommandProvider"]["commands"]
client.ask("workspace/executeCommand", command)
asked = client.wait(lambda each: each.get("method") == "workspace/applyEdit")
assert "NOLINT" in str(asked["params"]["edit"])
assert client.stop() == 0

for by_option in (True, False):
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    if by_option:
        client, _ = start({}, f"--clientProcessId={editor.pid}")
    else:
        client, _ = start({}, processId=editor.pid)
    editor.communicate(b"\n")
    assert client.server.wait() == 1
