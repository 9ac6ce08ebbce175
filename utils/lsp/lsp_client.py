"""A small client of `warplint lsp`, for tests and benchmarks."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# What a modern editor announces.
CAPABILITIES: Json = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "hover": {"contentFormat": ["markdown"]},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "isPreferredSupport": True,
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
    }
}


class Client:
    """Every call blocks until the server has answered."""

    def __init__(self, program: str = "warplint", options: Sequence[str] = ()) -> None:
        self.server = subprocess.Popen(
            [program, "lsp", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.server.stdin and self.server.stdout
        self.input, self.output = self.server.stdin, self.server.stdout
        self.unread: list[Json] = []
        self.versions: dict[str, int] = {}
        self.last_id = 0

    def send_bytes(self, body: bytes) -> None:
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def notify(self, method: str, params: Json | None = None, **more: object) -> None:
        message: Json = {"jsonrpc": "2.0", "method": method, "params": params or {}, **more}
        self.send_bytes(json.dumps(message).encode())

    def wait(self, wanted: Callable[[Json], bool]) -> Json:
        """The first message that is wanted. Others are kept for later."""
        for index, message in enumerate(self.unread):
            if wanted(message):
                return self.unread.pop(index)
        while True:
            length = 0
            while header := self.output.readline().strip():
                length = int(header.partition(b":")[2])
            if not length:
                raise EOFError("the server has gone")
            message = json.loads(self.output.read(length))
            if wanted(message):
                return message
            self.unread.append(message)

    def ask(self, method: str, params: Json | None = None) -> Json:
        """The whole response, with its `result` or its `error`."""
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        return self.wait(lambda each: each.get("id") == self.last_id and "method" not in each)

    def start(self, capabilities: Json = CAPABILITIES, debounce_ms: int = 0) -> Client:
        options = {"debounceMs": debounce_ms}
        self.ask(
            "initialize",
            {
                "rootUri": Path.cwd().as_uri(),
                "capabilities": capabilities,
                "initializationOptions": options,
            },
        )
        self.notify("initialized")
        return self

    def stop(self) -> int:
        self.ask("shutdown")
        self.notify("exit")
        return self.server.wait()

    def about(self, path: str, method: str, **params: object) -> Any:
        return self.ask(method, {"textDocument": {"uri": uri_of(path)}, **params})["result"]

    def open(self, path: str, text: str | None = None) -> None:
        self.versions[path] = 1
        text = Path(path).read_text(encoding="utf-8") if text is None else text
        document = {"uri": uri_of(path), "languageId": "cuda", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, path: str, *changes: Json) -> None:
        self.versions[path] += 1
        document = {"uri": uri_of(path), "version": self.versions[path]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def apply(self, path: str, action: Json) -> None:
        edits = action["edit"]["changes"][uri_of(path)]
        edits.sort(key=lambda edit: [-edit["range"]["start"][k] for k in ("line", "character")])
        self.change(path, *({"range": edit["range"], "text": edit["newText"]} for edit in edits))

    def diagnostics(self, path: str) -> list[Json]:
        """The next ones for the file's current text."""
        message = self.wait(
            lambda each: (
                each.get("method") == "textDocument/publishDiagnostics"
                and each["params"]["uri"] == uri_of(path)
                and each["params"].get("version") == self.versions.get(path)
            )
        )
        return list(message["params"]["diagnostics"])


def uri_of(path: str) -> str:
    return Path(path).resolve().as_uri()


def position(line: int, character: int = 0) -> Json:
    return {"line": line, "character": character}


def lines(first: int, last: int) -> Json:
    return {"start": position(first), "end": position(last)}
