"""Holds a program as it is written, and the values that are in scope."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")
Shape = tuple[int, ...]

# Writes a few ops and puts their result in scope.
Statement = Callable[["Writer"], None]

WIDTHS = {"i1": 1, "i8": 8, "i32": 32, "i64": 64, "index": 64}
FLOATS = ["0.0", "-0.0", "1.0", "-1.0", "0.1", "0x7F800000", "0xFF800000", "0x7FC00000"]
BUFFER = "memref<8xi32>"


@dataclass(frozen=True)
class Shaped:
    """A vector or tensor of `i32`, with the sizes that it really has."""

    name: str
    type: str
    shape: Shape


def listed(items: Iterable[object]) -> str:
    return "[" + ", ".join(map(str, items)) + "]"


class Writer:
    def __init__(self, rng: random.Random, statements: list[Statement], flat_statements: list[Statement]) -> None:
        """`flat_statements` have no regions, and take over where the program is nested deeply enough."""
        self.rng = rng
        self.statements = statements
        self.flat_statements = flat_statements
        self.lines: list[str] = []
        self.name_count = 0
        self.depth = 0

        # By type, or by role: `small` indices are below 8, and `affine` ones may be the symbols of a map.
        self.scope = {"i32": ["%a", "%b"], "i1": ["%p"], "index": ["%n"], "small": ["%n"], "buffer": ["%m", "%alias"]}
        # Under `tensor` and `vector`. No statement with regions makes any.
        self.containers: dict[str, list[Shaped]] = {}

    def fresh(self) -> str:
        self.name_count += 1
        return f"%v{self.name_count}"

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def op(self, text: str, role: str | None = None) -> str:
        """With a role, later statements may use the result."""
        name = self.fresh()
        self.emit(f"{name} = {text}")
        if role:
            self.scope.setdefault(role, []).append(name)
        return name

    def constant(self, value: object, value_type: str = "index") -> str:
        return self.op(f"arith.constant {value} : {value_type}")

    def one_of_the_last(self, items: list[Item] | None) -> Item | None:
        """Mostly the newest, since rewrites match chains of ops."""
        if not items:
            return None
        reach = self.rng.choice([1, 1, 2, 8])
        return self.rng.choice(items[-reach:])

    def recent(self, role: str) -> str | None:
        return self.one_of_the_last(self.scope.get(role))

    def value(self, value_type: str) -> str:
        if self.rng.random() < 0.7 and (found := self.recent(value_type)):
            return found
        if value_type == "f32":
            return self.constant(self.rng.choice(FLOATS), value_type)
        if self.rng.random() < 0.3:
            return self.cast(self.rng.choice(["%a", "%b"]), "i32", value_type)
        if value_type == "i1":
            return self.constant(self.rng.choice([0, 1]), value_type)

        # An index may be as narrow as 32 bits.
        sign_bit = 1 << (31 if value_type == "index" else WIDTHS[value_type] - 1)
        return self.constant(self.rng.choice([0, 0, 1, 1, -1, 2, 5, -sign_bit, sign_bit - 1]), value_type)

    def below(self, size: int) -> str:
        """An index in `0..size`."""
        if self.rng.random() < 0.6:
            return self.constant(self.rng.randrange(size))
        return self.op(f"arith.remui {self.recent('small')}, {self.constant(size)} : index")

    def cast(self, value: str, source: str, target: str) -> str:
        if source == target:
            return value

        if "index" in (source, target):
            name = self.rng.choice(["index_cast", "index_castui"])
        elif WIDTHS[source] > WIDTHS[target]:
            name = "trunci"
        else:
            name = self.rng.choice(["extsi", "extui"])
        return self.op(f"arith.{name} {value} : {source} to {target}", target)

    def observe(self, value: str) -> None:
        """Mixes an `i32` into the checksum."""
        old_sum = self.op("memref.load %sum[] : memref<i32>")
        scaled = self.op(f"arith.muli {old_sum}, %k31 : i32")
        new_sum = self.op(f"arith.addi {scaled}, {value} : i32")
        self.emit(f"memref.store {new_sum}, %sum[] : memref<i32>")

    def write_statements(self, count: int) -> None:
        for _ in range(count):
            self.rng.choice(self.flat_statements if self.depth > 1 else self.statements)(self)
            if self.rng.random() < 0.8:
                self.observe(self.scope["i32"][-1])

    def body(self, terminator: Callable[[], str], **arguments: list[str]) -> None:
        """Writes the ops of a block, in whose scope the `arguments` have their roles."""
        outer = self.scope
        self.scope = {role: outer.get(role, []) + arguments.get(role, []) for role in outer | arguments}
        self.depth += 1

        self.write_statements(self.rng.choice([0, 0, 1, 2, 4]))
        self.emit(terminator())

        self.depth -= 1
        self.scope = outer
