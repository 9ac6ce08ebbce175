"""Seeded random projects whose shared arrays have bank conflicts, for fixes.py.

A kernel fills its arrays, waits at a barrier, and reads them by column. Some hold a hazard that
makes a change of layout wrong, in this build or in another. Every index stays inside its array in
every configuration.
"""

from __future__ import annotations

import random
from dataclasses import dataclass

# The macros of each build. warplint sees only the first.
CONFIGURATIONS: tuple[dict[str, int], ...] = ({}, {"EXTRA": 1}, {"TILE": 16}, {"TILE": 15})
HEADER = "kernel.cuh"
PARAMETERS = "float *out, const float *in, int a"


@dataclass(frozen=True)
class Array:
    """W rows of W elements, as one, two or three dimensions."""

    name: str
    element: str
    rank: int

    def declaration(self, width: str) -> str:
        extents = [f"[({width}) * ({width})]", f"[{width}][{width}]", f"[2][{width}][{width}]"]
        return f"__shared__ {self.element} {self.name}{extents[self.rank - 1]};\n"

    def at(self, row: str, column: str) -> str:
        if self.rank == 1:
            return f"{self.name}[({row}) * side + ({column})]"
        return f"{self.name}{'[a & 1]' * (self.rank == 3)}[{row}][{column}]"

    def flat(self, index: str) -> str:
        """Runs over the rows, if there are any."""
        return f"{self.name}{'[0]' * (self.rank - 1)}[{index}]"


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.preamble = ""

    def project(self) -> dict[str, str]:
        """The text of each file."""
        pick = self.random
        spelling = pick.choices(
            ["literal", "macro", "shift", "constant", "default", "template"], [5, 3, 1, 2, 1, 2]
        )[0]
        width = {"literal": "32", "template": "N", "default": "TILE"}.get(spelling, "WIDTH")
        self.preamble = {
            "macro": "#define WIDTH 32\n",
            "shift": "#define WIDTH 1 << 5\n",
            "constant": "constexpr int WIDTH = 32;\n",
            "default": "#ifndef TILE\n#define TILE 32\n#endif\n",
        }.get(spelling, "")
        kernel = "template <int N> " * (spelling == "template") + self.kernel(width)
        # The second launch is of another instantiation, or with fewer threads.
        other = str(pick.choice([15, 16, 24]))
        launches = [
            f"void run{at}({PARAMETERS}) {{ k{f'<{side}>' * (spelling == 'template')}"
            f"<<<1, dim3({side}, {side})>>>(out, in, a); }}\n"
            for at, side in enumerate(["32", other] if width == "N" else [width])
        ]
        if pick.random() < 0.85:
            return {"a.cu": self.preamble + kernel + "".join(launches)}
        include = f'#include "{HEADER}"\n'
        files = {HEADER: self.preamble + kernel}
        return files | {f"{name}.cu": include + launch for name, launch in zip("ab", launches)}

    def kernel(self, width: str) -> str:
        pick = self.random
        arrays = [
            Array(name, pick.choice(["float", "float", "int", "double", "short"]), rank)
            for name, rank in zip(
                "su", pick.choices([1, 2, 3], [3, 5, 1], k=pick.choice([1, 1, 2]))
            )
        ]
        return (
            f"__global__ void k({PARAMETERS}) {{\n"
            + "".join(array.declaration(width) for array in arrays)
            + f"const int side = {width};\n"
            + "int x = threadIdx.x, y = threadIdx.y, t = y * side + x;\nfloat sum = 0;\n"
            + "".join(map(self.fill, arrays))
            + "__syncthreads();\n"
            + "".join(self.read(array) for array in arrays for _ in range(pick.randint(1, 2)))
            + "".join(self.hazard(array) for array in arrays if pick.random() < 0.3)
            + "out[t] = sum;\n}\n"
        )

    def define(self, text: str) -> None:
        if text not in self.preamble:
            self.preamble += text

    def fill(self, array: Array) -> str:
        roll = self.random.random()
        if roll < 0.1:
            self.define("#define PLACE y * side + x\n")
            return f"{array.flat('PLACE')} = in[t];\n"
        if roll < 0.2:
            self.define("#define ROW a < 0 ? 0 : y\n#define COLUMN x | 0\n")
            return f"{array.at('ROW', 'COLUMN')} = in[t];\n"
        return f"{array.at(*self.random.sample('xy', 2))} = in[t];\n"

    def read(self, array: Array) -> str:
        pick = self.random
        row = pick.choice(["x", "x", "side - 1 - x", "(x + a) % side", "x * 3 % side", "x & ~1"])
        column = pick.choice(["y", "y", "0", "side - 1 - y", "(y + a) % side", "y ? y - 1 : 0"])
        roll = pick.random()
        if roll < 0.2:
            return f"for (int j = 0; j < side; j += 3) sum += {array.at(row, 'j')} * (j + 1);\n"
        if roll < 0.3:
            self.define("#define TWICE(value) ((value) + (value))\n")
            return f"sum += TWICE({array.at(row, column)});\n"
        return f"sum += {array.at(row, column)} * {pick.randint(1, 9)};\n"

    def hazard(self, array: Array) -> str:
        name, element, first = array.name, array.element, array.flat("0")
        self.define(f"#define PEEK_{name}(i) {array.flat('i')}\n")
        self.define("template <class T> __device__ T fetch(const T *p, int i) { return p[i]; }\n")
        hazards = [
            f"sum += {array.flat('t')};\n",
            f"sum += {array.flat('(t + a) % (side * side)')};\n",
            f"if (y + 1 < side) sum += {array.at('y', 'x + 1')};\n",
            f"if (y + 1 < side) sum += {array.at('y', 'x + a')};\n",
            f"if (y > 0) sum += {array.at('y', 'x - 1')};\n",
            f"if (a == 3) sum += {array.flat('t')};\n",
            f"if (t == a * 32 + 31) sum += {array.flat('x + y')};\n",
            f"if (x == a) sum += {array.flat('x * 11 % (side * side)')};\n",
            f"sum += fetch(&{first}, t);\n",
            f"sum += fetch(&{array.at('x', '0')}, y);\n",
            f"sum += (({element} *){name})[t];\n",
            f"{{ {element} &cell = {first}; sum += (&cell)[t]; }}\n",
            f"{{ int j = 0; sum += {array.at('j++', 'x')}; sum += j; }}\n",
            f"sum += sizeof({name});\n",
            f"sum += [&](int i) {{ return {array.flat('i')}; }}(t);\n",
            f"#ifdef EXTRA\nsum += PEEK_{name}(t);\n#endif\n",
            f"#ifdef EXTRA\nsum += {array.at('y', 'x')};\n#endif\n",
            f"if constexpr (side != 32) sum += {array.flat('t')};\n",
            f"if (side != 32) sum += {array.flat('t')};\n",
        ]
        return self.random.choice(hazards)
