# RUN: %converse
from lsp_client import Client, lines, position

client = Client().start()
client.open("tile.cu")
client.diagnostics("tile.cu")


def hints(path):
    found = client.about(path, "textDocument/inlayHint", range=lines(0, 99))
    return [(hint["position"]["line"], hint["label"]) for hint in found]


def hover(path, line, character):
    found = client.about(path, "textDocument/hover", position=position(line, character))
    return found and found["contents"]["value"]


assert hints("tile.cu") == [(4, "32-way")]

[lens] = client.about("tile.cu", "textDocument/codeLens")
assert lens["range"]["start"]["line"] == 0
for part in ("registers", "4 KiB shared", "100% occupancy, limited by warps", "sm_80, 32x32"):
    assert part in lens["command"]["title"], lens

bad = hover("tile.cu", 4, 52)
assert "32-way conflict" in bad and "#" * 32 + "  0-31" in bad and "32 passes" in bad, bad
assert "blocks of 32x32" in hover("tile.cu", 2, 3)
assert "conflict-free" in hover("tile.cu", 2, 3)
assert "100% efficient" in hover("tile.cu", 2, 36)
assert hover("tile.cu", 3, 0) is None

client.open(
    "odd.cu",
    """__global__ void odd(float *out, const float *in) {
  float x = in[threadIdx.x * 8];
  if (threadIdx.x % 2)
    for (int i = 0; i < 200; ++i) x = x * x + 1;
  out[threadIdx.x] = x;
}
""",
)
client.diagnostics("odd.cu")
assert hints("odd.cu") == [(1, "12% coalesced"), (2, "splits 16 + 16 lanes")], hints("odd.cu")
split = hover("odd.cu", 2, 8)
assert "divergent branch" in split and ".#.#" in split and "assumes blocks of 256" in split, split

client.open(
    "bulk.cu",
    """template <int Tag> __global__ void bulk(float *out) {
  __shared__ alignas(16) float tile[256];
  const unsigned from = __cvta_generic_to_shared(tile);
  asm("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 1024;" :: "l"(out), "r"(from));
}
void run(float *out) { bulk<1><<<1, 1>>>(out); bulk<2><<<1, 1>>>(out); }
""",
)
client.diagnostics("bulk.cu")
[lens] = client.about("bulk.cu", "textDocument/codeLens")
assert "sm_90" in lens["command"]["title"] and "2 instantiations" in lens["command"]["title"], lens
assert "and 1 more instantiation" in hover("bulk.cu", 0, 36)
copy = hover("bulk.cu", 3, 2)
assert copy.count("bulk-copy of `tile`: 1 KiB") == 1 and "no lane pattern" in copy, copy
assert client.stop() == 0
