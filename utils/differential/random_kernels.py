"""Seeded random kernels for differential.py, as trees that can be shrunk.

Each access and each branch has a line of its own, and every loop ends. Tags such as `<if>` mark
where the native build records a branch.
"""

from __future__ import annotations

import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, Flag

Shape = tuple[int, int, int]
# a, b and limit.
Arguments = tuple[int, int, int]
NO_LIMIT = 1 << 30

BLOCKS: list[Shape] = [
    *((x, 1, 1) for x in (1, 20, 32, 32, 40, 64, 64, 96, 128)),
    *((x, y, 1) for x, y in ((32, 2), (16, 4), (8, 8), (12, 5), (1, 48), (48, 2))),
    (4, 4, 4),
    (5, 3, 3),
]
NUMBERS = [1, 2, 2, 3, 4, 4, 5, 7, 8, 8, 12, 16, 17, 31, 32, 32, 33, 64]
PARAMETERS = (
    "volatile char *g1, volatile float *g4, volatile double *g8, const int *table, "
    "int a, int b, int limit"
)
REDUCTIONS = (
    ("most8", "tileMaximum(t, 8)"),
    ("most32", "tileMaximum(t, 32)"),
    ("first8", "tileFirst(t, 8)"),
    ("where16", "tileArgmax(t, 16)"),
)
MASKS = ("~0u", "~0u", "0xffu << (t & 24)", "0xffffu << (t & 16)")
NATIVE_TAGS = {
    "<loop>": "if (Loop loop; true) ",
    "<iterates>": "iterates(bool(",
    "<if>": "branch(bool(",
    "<switch>": "branch(int(",
    "<end>": "))",
}


class Mode(Enum):
    """What warplint is told of the launch."""

    STATED = "all of it"
    # `exact` holds in a warp that passes every guard on an unknown size, so the statements of
    # these compare a thread's value with an unknown one only in `i < limit`, which always holds.
    UNKNOWN = "only the block shape"
    # These compare anything, and so only their branches and barriers are checked.
    UNGUARDED = "only the block shape, and guards may fail"


class Uses(Flag):
    """What a value may depend on."""

    NOTHING = 0
    THREAD = 1
    UNKNOWN = 2
    BOTH = 3


@dataclass(frozen=True)
class Node:
    """A piece of code, with `{}` for each child. One with no text is a list of statements."""

    text: str
    children: tuple[Node, ...] = ()
    is_value: bool = False

    def __str__(self) -> str:
        if not self.text:
            return "".join(map(str, self.children))
        return self.text.format(*self.children)

    def smaller(self) -> Iterator[Node]:
        """Each tree that is one step simpler, the largest steps first."""
        if not self.text:
            for at, statement in enumerate(self.children):
                before, after = self.children[:at], self.children[at + 1 :]
                yield Node("", before + after)
                for body in statement.children:
                    if not body.text and not re.search("break|continue", str(body)):
                        yield Node("", before + body.children + after)
        elif self.is_value:
            yield from (child for child in self.children if child.is_value)
        for at, child in enumerate(self.children):
            before, after = self.children[:at], self.children[at + 1 :]
            for simpler in child.smaller():
                yield replace(self, children=(*before, simpler, *after))


@dataclass(frozen=True)
class Kernel:
    seed: int
    mode: Mode
    grid: Shape
    block: Shape
    arguments: tuple[int, int]
    body: Node

    def gpu_source(self, name: str) -> str:
        launch = "block={}x{}x{}".format(*self.block)
        if self.mode is Mode.STATED:
            launch += " grid={}x{}x{} a={} b={}".format(*self.grid, *self.arguments)
        text = self.text(f"// warplint: {launch}\n__global__ void {name}({PARAMETERS})")
        return re.sub("|".join(NATIVE_TAGS), "", text)

    def native_source(self, name: str) -> str:
        """With everything on the same line as in gpu_source()."""
        text = self.text(f"\nvoid {name}(int a, int b, int limit)")
        return re.sub("|".join(NATIVE_TAGS), lambda tag: NATIVE_TAGS[tag[0]], text)

    def runs(self) -> list[Arguments]:
        """What warplint is not told is run at several values."""
        a, b = self.arguments
        if self.mode is Mode.STATED:
            return [(a, b, NO_LIMIT)]
        return [(a, b, NO_LIMIT), (b + 1, a, NO_LIMIT), (a * 5 + 2, b // 9, NO_LIMIT)]

    def stored(self) -> str:
        """In a form that does not depend on the generator. read_stored() is the inverse."""
        launch = "grid={}x{}x{} block={}x{}x{} a={} b={}".format(
            *self.grid, *self.block, *self.arguments
        )
        return f"// {self.seed} {self.mode.name} {launch}\n{self.body}\n"

    def reductions(self) -> str:
        """Warp calls must be made by all lanes, so they come first."""
        body = str(self.body)
        return "".join(f" int {name} = {call};" for name, call in REDUCTIONS if name in body)

    def text(self, heading: str) -> str:
        return (
            f"{heading} {{\n"
            "int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;\n"
            "int i = blockIdx.x * (blockDim.x * blockDim.y * blockDim.z) + t;\n"
            "int u = 1, v = t, w = t, k0 = 0, k1 = 0, k2 = 0, own[4] = {t, 0, 2 * t, 5};\n"
            f"float sum = 0; bool flag = false;{self.reductions()}\n"
            f"{self.body}g1[0] = 0; finish(); }}\n"
        )


def read_stored(text: str) -> Iterator[Kernel]:
    for heading, body in re.findall(r"^// (\d+ .*)\n((?:.+\n)*)", text, re.MULTILINE):
        seed, gx, gy, gz, bx, by, bz, a, b = map(int, re.findall(r"\d+", heading))
        node = Node(body.replace("{", "{{").replace("}", "}}"))
        yield Kernel(seed, Mode[heading.split()[1]], (gx, gy, gz), (bx, by, bz), (a, b), node)


@dataclass(frozen=True)
class Scope:
    """Where a statement stands."""

    depth: int = 0
    # What decides whether it runs.
    control: Uses = Uses.NOTHING
    counters: tuple[tuple[str, Uses], ...] = ()
    # What may decide on a `break` or `continue`; nothing outside loops.
    jumps: Uses | None = None


def value(text: str, *children: Node) -> Node:
    return Node(text, children, is_value=True)


class Generator:
    VARIABLES = (("u", Uses.UNKNOWN), ("v", Uses.THREAD), ("w", Uses.BOTH))

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.mode = self.random.choices(list(Mode), [4, 4, 2])[0]
        self.block = self.random.choice(BLOCKS)
        # One of each at most, since several behind one condition are reported as one.
        self.syncs = ["__syncthreads();\n", f"__syncwarp({self.random.choice(MASKS)});\n"]

    def kernel(self) -> Kernel:
        pick = self.random
        grids = [(1, 1, 1), (2, 1, 1), (1, 2, 1)] if self.mode is Mode.STATED else [(3, 2, 1)]
        arguments = (pick.choice(NUMBERS), pick.randrange(70))
        body = self.statements(Scope(), pick.randint(3, 6))
        return Kernel(self.seed, self.mode, pick.choice(grids), self.block, arguments, body)

    def number(self) -> int:
        return self.random.choice(NUMBERS)

    def leaf(self, scope: Scope, uses: Uses) -> Node:
        names = [(str(self.number()), Uses.NOTHING), ("(int)blockDim.x", Uses.NOTHING)]
        names += [(name, Uses.THREAD) for name in ("t", "t", "t", "(int)threadIdx.x")]
        names += [(f"(int)threadIdx.{self.random.choice('xyyz')}", Uses.THREAD), ("i", Uses.BOTH)]
        names += [(name, Uses.UNKNOWN) for name in ("a", "b", "(int)blockIdx.x")]
        names += [*self.VARIABLES, *scope.counters, *scope.counters]
        if self.mode is not Mode.STATED:
            names.append(("table[blockIdx.y]", Uses.UNKNOWN))
        if self.mode is Mode.UNGUARDED:
            names += [("table[t]", Uses.BOTH), ("table[t / 8]", Uses.BOTH)]
            if math.prod(self.block) % 32 == 0:
                names += [(name, Uses.BOTH) for name, _ in REDUCTIONS]
        return value(self.random.choice([name for name, own in names if own & uses == own]))

    def comparable(self, uses: Uses) -> Uses:
        """What both sides of a comparison may depend on."""
        if uses is Uses.BOTH and self.mode is Mode.UNKNOWN:
            return self.random.choice([Uses.THREAD, Uses.THREAD, Uses.UNKNOWN])
        return uses

    def expression(self, scope: Scope, uses: Uses, depth: int) -> Node:
        pick = self.random
        if depth == 0 or pick.random() < 0.15:
            return self.leaf(scope, uses)
        number, shift = self.number(), pick.randint(1, 5)
        weights = {
            "({} + {})": 12,
            "({} - {})": 2,
            "({} * {})": 2,
            "({} ^ {})": 2,
            "({} | {})": 1,
            "({} & {})": 1,
            "({} / (({} & 7) + 1))": 1,
            "({} % (({} & 31) + 1))": 1,
            "min({}, {})": 1,
            "max({}, {})": 1,
            "abs({})": 0.5,
            "clamp<int>({}, 0, {})": 1,
            f"wrap<{number}>({{}})": 1,
            f"({{}} * {number})": 9,
            f"({{}} / {number})": 3,
            f"({{}} % {number})": 3,
            f"({{}} & {number})": 1,
            f"({{}} & ~{(1 << shift) - 1})": 1,
            f"({{}} << {shift})": 2,
            f"({{}} >> {shift})": 2,
            f"(int)((unsigned){{}} % {number}u)": 1,
            "(int)(unsigned char){}": 0.5,
            "own[{} & 3]": 1 if uses is Uses.BOTH else 0,
            "({} ? {} : {})": 1.5,
        }
        text = pick.choices(list(weights), list(weights.values()))[0]
        children = [self.expression(scope, uses, depth - 1) for _ in range(text.count("{}"))]
        if "?" in text:
            children[0] = self.condition(scope, uses, guards=False)
        return value(text, *children)

    def condition(self, scope: Scope, uses: Uses, guards: bool = True) -> Node:
        pick = self.random
        roll = pick.random()
        if roll > 0.93 and uses is Uses.BOTH:
            return Node(pick.choice(["flag", "!flag"]))
        if roll < 0.15:
            halves = (self.condition(scope, uses), self.condition(scope, uses))
            return Node(pick.choice(["({} && {})", "({} || {})"]), halves)
        if roll < 0.45:
            test = pick.choice(["({{}} % {} == 0)", "(({{}} & {}) != 0)"]).format(self.number())
            return Node(test, (self.expression(scope, uses, 1),))
        uses = self.comparable(uses) if guards else uses
        if roll < 0.6 and uses is Uses.BOTH:
            # Arbitrary values are seldom equal. These pick a few threads of the block.
            index = pick.choice(["t", "t", "t / 4", "(int)threadIdx.x"])
            test = f"({index} {pick.choice(['==', '==', '!='])} ({{}} & {pick.choice([7, 31])}))"
            return Node(test, (self.expression(scope, Uses.UNKNOWN, 1),))
        sides = (self.expression(scope, uses, 2), self.expression(scope, uses, 0))
        return Node(f"({{}} {pick.choice(['<', '<', '<=', '>', '>=', '==', '!='])} {{}})", sides)

    def statements(self, scope: Scope, count: int) -> Node:
        return Node("", tuple(self.statement(scope) for _ in range(count)))

    def inside(self, scope: Scope, uses: Uses) -> Node:
        inner = replace(scope, depth=scope.depth + 1, control=scope.control | uses)
        return self.statements(inner, self.random.randint(1, 3))

    def statement(self, scope: Scope) -> Node:
        nests = 1 if scope.depth < 3 else 0
        makers = {
            self.access: 8,
            self.assignment: 3,
            self.choice: 3 * nests,
            self.loop: 3 * nests,
            self.jump: 1,
            self.indirection: 1.5,
            self.sync: (0.5 + scope.depth) * bool(self.syncs),
        }
        return self.random.choices(list(makers), list(makers.values()))[0](scope)

    def access(self, scope: Scope) -> Node:
        array = self.random.choice(["s1", "s2", "s4", "s4", "s4", "s8", "g1", "g4", "g4", "g8"])
        # An 8-byte shared load has a rule of its own, which the hardware model's tests cover.
        loads = array != "s8" and self.random.random() < 0.5
        # The offset keeps most differences inside the array.
        place = f"{array}[4096 + {{}}]"
        index = self.expression(scope, Uses.BOTH, self.random.randint(1, 3))
        return Node(f"sum += {place};\n" if loads else f"{place} = 1;\n", (index,))

    def assignment(self, scope: Scope) -> Node:
        targets = [*self.VARIABLES, ("own[{} & 3]", Uses.BOTH)]
        name, uses = self.random.choice([each for each in targets if scope.control in each[1]])
        text = f"{name} {self.random.choice(['=', '+=', '+=', '^='])} {{}};\n"
        return Node(text, tuple(self.expression(scope, uses, 1) for _ in range(text.count("{}"))))

    def indirection(self, scope: Scope) -> Node:
        """A store through a flag, a reference or a helper."""
        roll = self.random.random()
        test = self.condition(scope, Uses.BOTH)
        if roll < 0.3:
            return Node("flag = {};\n", (test,))
        if roll < 0.5:
            return Node("if (<if>{}<end>) flag = !flag;\n", (test,))
        amount = self.expression(scope, Uses.BOTH, 1)
        if roll < 0.6:
            return Node("advance(w, {});\n", (amount,))
        return Node("either({}, w, own[1]) = {};\n", (test, amount))

    def sync(self, scope: Scope) -> Node:
        return Node(self.syncs.pop(self.random.randrange(len(self.syncs))))

    def some_uses(self) -> Uses:
        return self.random.choice([Uses.THREAD, Uses.UNKNOWN, Uses.BOTH, Uses.BOTH])

    def choice(self, scope: Scope) -> Node:
        uses = self.some_uses()
        if scope.jumps is not None and uses & scope.jumps != uses:
            scope = replace(scope, jumps=None)
        roll = self.random.random()
        if roll < 0.1 and self.mode is not Mode.STATED:
            return Node("if (<if>i < limit<end>) {{\n{}}}\n", (self.inside(scope, Uses.BOTH),))
        if roll < 0.2:
            arms = [self.inside(replace(scope, jumps=None), uses) for _ in range(3)]
            return Node(
                "switch (<switch>(unsigned){} % 3<end>) {{\n"
                "case 0:\n{};\ncase 1:\n{}break;\ndefault:\n{};\n}}\n",
                (self.expression(scope, uses, 1), *arms),
            )
        text = "if (<if>{}<end>) {{\n{}}}" + (" else {{\n{}}}\n" if roll < 0.5 else "\n")
        arms = [self.inside(scope, uses) for _ in range(text.count("{}") - 1)]
        return Node(text, (self.condition(scope, uses), *arms))

    def loop(self, scope: Scope) -> Node:
        pick = self.random
        uses = self.comparable(pick.choice([Uses.NOTHING, self.some_uses()]))
        k, step = f"k{len(scope.counters)}", pick.choice([1, 1, 2, 3, 8, 32])
        # Only an outer loop is long enough to be sampled.
        trips = pick.choice([2, 3, 5, 8] if scope.counters else [3, 4, 8, 16, 33, 200])
        end = f"{{}} % {trips * step}"
        start, test, advance = pick.choice(
            [
                ("0", f"{k} < {trips * step}", f"{k} += {step}"),
                ("0", f"{k} < {end}", f"{k} += {step}"),
                (f"({{}} & {trips * step})", f"{k} <= {trips * step}", f"{k} += {step}"),
                (end, f"{k} < {trips * step}", f"{k} += {step}"),
                (end, f"{k} > 0", f"{k} -= {step}"),
                (f"({{}} & {trips})", f"{k} != 0", f"--{k}"),
                ("1", f"{k} < {{}} % 70", f"{k} *= 2"),
                ("{} % 70", f"{k} > 0", f"{k} >>= 1"),
            ]
        )
        if self.mode is Mode.UNGUARDED and pick.random() < 0.15:
            uses = Uses.BOTH
            start, test, advance = "table[t]", f"{k} < table[t] + {end}", f"{k} += {step}"
        text = f"<loop>for (int {k} = {start}; <iterates>{test}<end>; {advance}) {{{{\n{{}}}}}}\n"
        bounds = [self.expression(scope, uses, 1) for _ in range(text.count("{}") - 1)]
        jumps = pick.choice([None, self.some_uses()])
        body = self.inside(
            replace(scope, counters=(*scope.counters, (k, uses)), jumps=jumps),
            uses | (jumps or Uses.NOTHING),
        )
        return Node("#pragma unroll 1\n" * (pick.random() < 0.5) + text, (*bounds, body))

    def jump(self, scope: Scope) -> Node:
        word = "return" if scope.jumps is None else self.random.choice(["break", "continue"])
        test = self.condition(scope, scope.jumps or Uses.BOTH)
        return Node(f"if (<if>{{}}<end>) {word};\n", (test,))
