# RUN: %converse
from pathlib import Path

from lsp_client import Client, position

text = Path("tile.cu").read_text()


def action(client, line, title):
    at = {"start": position(line), "end": position(line)}
    found = client.about(
        "tile.cu", "textDocument/codeAction", range=at, context={"diagnostics": []}
    )
    [chosen] = [each for each in found if each["title"].startswith(title)]
    return chosen


def reset(client, text):
    client.change("tile.cu", {"text": text})
    return client.diagnostics("tile.cu")


client = Client().start()
client.open("tile.cu")
client.diagnostics("tile.cu")

# The fix is worked out only when it is picked.
pad = action(client, 4, "Pad")
assert "edit" not in pad
client.apply("tile.cu", client.ask("codeAction/resolve", pad)["result"])
assert client.diagnostics("tile.cu") == []
assert client.ask("codeAction/resolve", pad)["error"]["code"] == -32801

assert reset(client, text)
client.apply("tile.cu", action(client, 4, "Suppress bank-conflict"))
assert client.diagnostics("tile.cu") == []

reset(client, text.partition("void launch")[0])
client.apply("tile.cu", action(client, 0, "State the block shape"))
client.diagnostics("tile.cu")
[lens] = client.about("tile.cu", "textDocument/codeLens")
assert lens["range"]["start"]["line"] == 1 and "assumed" not in lens["command"]["title"], lens
assert client.stop() == 0

# An editor that cannot resolve gets the edit at once.
plain = Client().start({"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}})
plain.open("tile.cu")
plain.diagnostics("tile.cu")
plain.apply("tile.cu", action(plain, 4, "Pad"))
assert plain.diagnostics("tile.cu") == []
assert plain.stop() == 0
