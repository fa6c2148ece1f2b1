"""Statements on buffers, and the affine ops that compute indices."""

import random

from generators.whole_programs.writer import BUFFER, Writer, listed

VIEW = "memref<?xi32, strided<[?], offset: ?>>"


def load(writer: Writer) -> None:
    buffer = writer.recent("buffer")
    index = writer.below(8) if writer.rng.random() < 0.5 else "%c1"
    writer.op(f"memref.load {buffer}[{index}] : {BUFFER}", "i32")


def store(writer: Writer) -> None:
    writer.emit(f"memref.store {writer.value('i32')}, {writer.recent('buffer')}[{writer.below(2)}] : {BUFFER}")


def clone(writer: Writer) -> None:
    source = writer.recent("buffer")
    copy = writer.op(f"memref.alloc() : {BUFFER}", "buffer")
    writer.emit(f"memref.copy {source}, {copy} : {BUFFER} to {BUFFER}")

    if writer.rng.random() < 0.5:
        store(writer)
        writer.emit(f"memref.copy {copy}, {writer.rng.choice(['%m', source])} : {BUFFER} to {BUFFER}")


def view(writer: Writer) -> None:
    offset = writer.rng.randrange(3)
    stride = writer.rng.randint(1, 2)
    buffer = writer.recent("buffer")
    place = f"[{writer.constant(offset)}] [{writer.constant(3)}] [{writer.constant(stride)}]"

    part = writer.op(f"memref.subview {buffer}{place} : {BUFFER} to {VIEW}")
    writer.emit(f"memref.store {writer.value('i32')}, {part}[{writer.below(3)}] : {VIEW}")
    writer.cast(writer.op(f"memref.dim {part}, %c0 : {VIEW}"), "index", "i32")


def affine_expression(rng: random.Random, depth: int) -> str:
    if depth == 0:
        return rng.choice(["s0", "s0", "s1", str(rng.randint(-5, 9))])

    left = affine_expression(rng, depth - 1)
    operator = rng.choice(["+", "-", "*", "floordiv", "ceildiv", "mod"])
    if operator in ("+", "-"):
        return f"({left} {operator} {affine_expression(rng, rng.randrange(depth))})"
    return f"({left} {operator} {rng.choice([1, 2, 3, 4, 6, 8])})"


def affine(writer: Writer) -> None:
    rng = writer.rng
    for _ in range(2):
        name = rng.choice(["apply", "apply", "min", "max"])
        results = ", ".join(affine_expression(rng, rng.randint(1, 3)) for _ in range(1 if name == "apply" else 2))
        symbols = listed(writer.recent(role) or writer.below(4) for role in ("affine", "small"))
        result = writer.op(f"affine.{name} affine_map<()[s0, s1] -> ({results})>(){symbols}", "affine")

    writer.cast(result, "index", "i32")
