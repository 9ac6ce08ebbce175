# RUN: %converse
from lsp_client import Client, position

client = Client().start()
client.open(
    "race.cu",
    """__global__ void reverse(float *data) {
  __shared__ float s[256];
  s[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = s[255 - threadIdx.x];
}
void run(float *data) { reverse<<<1, 256>>>(data); }
""",
)
[race] = client.diagnostics("race.cu")
assert race["code"] == "data-race" and race["range"]["start"]["line"] == 3, race
assert 2 in [each["location"]["range"]["start"]["line"] for each in race["relatedInformation"]]

card = client.about("race.cu", "textDocument/hover", position=position(3, 24))["contents"]["value"]
for part in ("writes", "reads", "with no barrier between"):
    assert part in card, card

at = {"start": position(3), "end": position(3)}
offered = client.about("race.cu", "textDocument/codeAction", range=at, context={"diagnostics": []})
[barrier] = [each for each in offered if "__syncthreads()" in each["title"]]
client.apply("race.cu", client.ask("codeAction/resolve", barrier)["result"])
assert client.diagnostics("race.cu") == []
assert client.stop() == 0
