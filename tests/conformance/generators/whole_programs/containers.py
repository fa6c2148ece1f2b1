"""What the statements on tensors and on vectors share. A `kind` is one of those two words."""

import math
import random
from collections.abc import Iterable

from generators.constant_programs import nested
from generators.whole_programs.writer import Shape, Shaped, Writer, listed

MAX_ELEMENTS = 48
MAX_RANK = 3


def shaped_type(kind: str, shape: Iterable[object]) -> str:
    return f"{kind}<{''.join(f'{size}x' for size in shape)}i32>"


def empty_tensor(writer: Writer, shape: Shape) -> str:
    return writer.op(f"tensor.empty() : {shaped_type('tensor', shape)}")


def make(writer: Writer, kind: str, shape: Shape) -> Shaped:
    """A new constant, splat or list of values."""
    rng = writer.rng
    result_type = shaped_type(kind, shape)
    count = math.prod(shape)

    match rng.randrange(4):
        case 0:
            rows = nested([str(rng.randint(-9, 9)) for _ in range(count)], shape)
            text = f"arith.constant dense<{rng.choice([rows, rows, '0', '3'])}> : {result_type}"
        case 1 if kind == "vector":
            text = f"vector.broadcast {writer.value('i32')} : i32 to {result_type}"
        case 1:
            operands = f"ins({writer.value('i32')} : i32) outs({empty_tensor(writer, shape)} : {result_type})"
            text = f"linalg.fill {operands} -> {result_type}"
        case _:
            elements = [rng.choice([*writer.scope["i32"], "%k31"]) for _ in range(count)]
            text = f"{kind}.from_elements {', '.join(elements)} : {result_type}"
    return Shaped(writer.op(text), result_type, shape)


def pick(writer: Writer, kind: str) -> Shaped:
    """Mostly a recent one, unless that has grown too large."""
    rng = writer.rng
    found = writer.one_of_the_last(writer.containers.get(kind))
    if found and math.prod(found.shape) <= MAX_ELEMENTS and len(found.shape) <= MAX_RANK and rng.random() < 0.85:
        return found

    rank = rng.choice([1, 2, 2, 3])
    return make(writer, kind, tuple(rng.choices([1, 2, 2, 3, 4], k=rank)))


def keep(writer: Writer, kind: str, text: str, shape: Shape) -> Shaped:
    """Writes an op and puts its result in scope. `@` in the text stands for the result's type."""
    result_type = shaped_type(kind, shape)
    result = Shaped(writer.op(text.replace("@", result_type)), result_type, shape)
    writer.containers.setdefault(kind, []).append(result)
    return result


def box_in(rng: random.Random, shape: Shape) -> tuple[list[int], Shape]:
    """The offsets and sizes of a slice."""
    sizes = tuple(rng.choice([size, rng.randint(1, size)]) for size in shape)
    offsets = [rng.randint(0, whole - size) for whole, size in zip(shape, sizes)]
    return offsets, sizes


def permutation(rng: random.Random, shape: Shape) -> tuple[list[int], Shape]:
    """An order of the dims, and the shape in that order."""
    order = rng.sample(range(len(shape)), len(shape))
    return order, tuple(shape[dim] for dim in order)


def divisor_of(rng: random.Random, count: int) -> int:
    return rng.choice([size for size in range(1, count + 1) if count % size == 0])


def indices_in(writer: Writer, shape: Shape) -> str:
    return listed(map(writer.below, shape))
