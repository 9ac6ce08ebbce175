"""Seeded random kernels for bugs.py. Most choices are right, and a few are everyday mistakes.

Each access has a line of its own. All threads reach every barrier, and every loop ends.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass

BLOCKS = [(20, 1), (32, 1), (48, 1), (64, 1), (64, 1), (96, 1), (128, 1), (16, 4), (8, 8), (32, 2)]


@dataclass(frozen=True)
class Kernel:
    seed: int
    block: tuple[int, int]
    blocks: int
    dynamic_words: int
    a: int
    n: int
    # Whether warplint is told `a` and `n`.
    stated: bool
    body: tuple[str, ...]

    def source(self, name: str) -> str:
        launch = "block={}x{}".format(*self.block)
        launch += f" grid={self.blocks} shared={4 * self.dynamic_words}"
        launch += f" a={self.a} n={self.n}" if self.stated else ""
        return "\n".join([f"// warplint: {launch}", f"KERNEL({name}) {{", *self.body, "}\n"])


class Generator:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.block = self.random.choice(BLOCKS)
        self.threads = self.block[0] * self.block[1]
        self.error_rate = self.random.choice([0, 0.02, 0.05, 0.15])
        self.loops: list[str] = []

    def errs(self) -> bool:
        return self.random.random() < self.error_rate

    def pick(self, right: list[str], wrong: list[str]) -> str:
        return self.random.choice(wrong if self.errs() else right)

    def own_index(self) -> str:
        """One that no two threads share."""
        size = self.threads
        right = ["t", "t", f"{size - 1} - t", "t ^ 1", f"(t + 5) % {size}", f"(t + a) % {size}"]
        right += [f"(t + {counter}) % {size}" for counter in self.loops]
        return self.pick(right, ["t / 2", "t % 32", "t + 1", "t - 1", "2 * t", "0", "threadIdx.x"])

    def any_index(self) -> str:
        size = self.threads
        right = [self.own_index(), "t / 2", "0", "t % 16", f"t * 3 % {size}", "table[g] & 15"]
        right += self.loops
        return self.pick(right, ["t + 1", "t - 1", f"{size}", "t + 32", "t + a", "g"])

    def place(self, index: str) -> str:
        columns = self.threads // 4
        if self.random.random() < 0.75:
            return f"{self.random.choice('ssd')}[{index}]"
        column = self.pick([f"({index}) % {columns}"], [f"({index}) % {columns} + 1"])
        return f"m[({index}) / {columns}][{column}]"

    def value(self) -> str:
        return self.random.choice(["v", "v", "v + t", "word(t)", "word(7)"])

    def guard(self) -> str:
        guards = ["t < 16", "t % 2 == 0", "t == 0", "g < n", "t >= 32", "a > 2", "table[g] & 64"]
        guards += ["blockIdx.x == 0", *(f"t < {counter} * 8" for counter in self.loops)]
        return f"if ({self.random.choice(guards)}) " if self.random.random() < 0.25 else ""

    def barrier(self) -> str:
        return self.pick(["__syncthreads();"], ["", "", "__syncwarp();"])

    def phase(self) -> Iterator[str]:
        """Work that needs no barrier within it."""
        kind = self.random.randrange(10)
        if kind < 3:
            yield f"{self.guard()}WRITE({self.place(self.own_index())}, {self.value()});"
        elif kind < 6:
            for _ in range(self.random.randint(1, 2)):
                yield f"{self.guard()}v = v + READ({self.place(self.any_index())});"
        elif kind == 6:
            yield f"{self.guard()}ADD({self.place(self.any_index())}, {self.value()});"
        elif kind == 7:
            start = self.pick(["4 * t"], ["4 * t + 1", "2 * t", "5 * t / 2"])
            yield f"if (t < {self.threads // 4}) WRITE4(s[{start}], v);"
        elif kind == 8:
            index = self.pick(["g"], ["t", "g + 1", "0", "g / 2"])
            yield f"v = v + READ(io[{index}]);"
            yield f"{self.guard()}WRITE(io[{self.pick(['g'], ['t', '0'])}], v);"
        elif self.threads % 32 == 0 or self.errs():
            mask = self.pick(["~0u"], ["0xffffu", "0x7fffffffu"])
            yield f"v = v + SHUFFLE({mask}, v, {self.random.choice([1, 4, 16])});"

    def ring(self) -> Iterator[str]:
        """A loop with one barrier, which is enough where the buffers take turns."""
        columns = self.threads // 4
        slots = self.pick(["2", "3", "4"], ["1"])
        yield f"for (int r = 0; r < {self.random.choice(['a', '6', '13', '40'])}; ++r) {{"
        ahead = self.pick(["r"], ["(r + 1)"])
        yield f"if (t < {columns}) WRITE(m[{ahead} % {slots}][t], v);"
        yield "__syncthreads();"
        yield f"v = v + READ(m[r % {slots}][t % {columns}]);"
        yield "}"

    def statements(self, count: int) -> Iterator[str]:
        for _ in range(count):
            if len(self.loops) < 2 and self.random.random() < 0.2:
                counter = "jk"[len(self.loops)]
                head = f"{counter} = 0; {counter} < {self.random.choice(['2', '3', 'a', '14'])}"
                doubles = f"{counter} = 1; {counter} < 16; {counter} *= 2"
                yield "#pragma unroll 1" if self.random.random() < 0.5 else ""
                yield f"for (int {self.random.choice([f'{head}; ++{counter}'] * 3 + [doubles])}) {{"
                self.loops.append(counter)
                yield from self.statements(self.random.randint(1, 2))
                self.loops.pop()
                yield "}"
            else:
                yield from self.ring() if self.random.random() < 0.08 else self.phase()
                yield self.barrier()

    def lines(self) -> Iterator[str]:
        size, columns = self.threads, self.threads // 4
        yield f"ARRAYS({self.pick([str(size)], [str(size - 4)])}, 4, {columns})"
        yield "const int t = threadIdx.y * blockDim.x + threadIdx.x;"
        yield f"const int g = blockIdx.x * {size} + t;"
        yield "word v = READ(in[g]);"
        for place in ("s[t]", "d[t]", f"m[t / {columns}][t % {columns}]"):
            guard = self.pick([""], ["if (t < 16) ", "if (g < n) ", "if (t > 0) "])
            yield f"{guard}WRITE({place}, v);"
        yield f"for (int i = 0; i < {self.pick(['4'], ['3', '5'])}; ++i)"
        yield "WRITE(own[i], v + i);"
        yield self.barrier()
        yield from self.statements(self.random.randint(2, 5))
        yield f"v = v + READ(own[{self.pick(['t % 4', '3'], ['t % 5', '4'])}]);"
        yield f"WRITE(out[{self.pick(['g'], ['t', 'blockIdx.x'])}], v);"

    def kernel(self) -> Kernel:
        blocks = self.random.choice([1, 2, 3])
        return Kernel(
            seed=self.seed,
            block=self.block,
            blocks=blocks,
            dynamic_words=self.threads - (8 if self.errs() else 0),
            a=self.random.choice([1, 3, 5]),
            n=blocks * self.threads - self.random.choice([0, 7]),
            stated=self.random.random() < 0.7,
            body=tuple(line for line in self.lines() if line),
        )
