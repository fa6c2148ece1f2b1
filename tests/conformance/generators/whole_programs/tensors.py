"""Statements on tensors."""

import math

from generators.whole_programs.containers import (
    box_in,
    divisor_of,
    empty_tensor,
    indices_in,
    keep,
    make,
    permutation,
    pick,
    shaped_type,
)
from generators.whole_programs.writer import Shape, Shaped, Writer, listed


def element(writer: Writer) -> None:
    source = pick(writer, "tensor")
    for _ in range(3):
        writer.observe(
            writer.op(f"tensor.extract {source.name}{indices_in(writer, source.shape)} : {source.type}", "i32")
        )


def slices(writer: Writer) -> None:
    rng = writer.rng
    whole = pick(writer, "tensor")

    for turn in range(rng.randint(1, 3)):
        # Patterns look for a slice at the place of an earlier one.
        if turn == 0 or rng.random() < 0.6:
            offsets, sizes = box_in(rng, whole.shape)
        mixed_offsets = [writer.constant(offset) if rng.random() < 0.3 else offset for offset in offsets]
        place = f"{whole.name}{listed(mixed_offsets)} {listed(sizes)} {listed([1] * len(sizes))}"

        if rng.random() < 0.5:
            part = make(writer, "tensor", sizes)
            whole = keep(
                writer, "tensor", f"tensor.insert_slice {part.name} into {place} : {part.type} into @", whole.shape
            )
        else:
            reduced = tuple(size for size in sizes if size > 1 or rng.random() < 0.6) or (1,)
            keep(writer, "tensor", f"tensor.extract_slice {place} : {whole.type} to @", reduced)


def concat(writer: Writer, source: Shaped) -> tuple[str, Shape]:
    axis = writer.rng.randrange(len(source.shape))
    other = make(writer, "tensor", source.shape)
    shape = tuple(2 * size if dim == axis else size for dim, size in enumerate(source.shape))
    return f"tensor.concat dim({axis}) {source.name}, {other.name} : ({source.type}, {source.type}) -> @", shape


def insert(writer: Writer, source: Shaped) -> tuple[str, Shape]:
    return f"tensor.insert {writer.value('i32')} into {source.name}{indices_in(writer, source.shape)} : @", source.shape


def pad(writer: Writer, source: Shaped) -> tuple[str, Shape]:
    low = writer.rng.choices([0, 0, 1, 2], k=len(source.shape))
    high = writer.rng.choices([0, 0, 1, 2], k=len(source.shape))
    arguments = ", ".join(f"{writer.fresh()}: index" for _ in source.shape)
    region = f"{{ ^bb0({arguments}): tensor.yield {writer.value('i32')} : i32 }}"

    shape = tuple(map(sum, zip(source.shape, low, high)))
    return f"tensor.pad {source.name} low{listed(low)} high{listed(high)} {region} : {source.type} to @", shape


def grow(writer: Writer) -> None:
    source = pick(writer, "tensor")
    write_op = writer.rng.choice([concat, insert, pad])
    keep(writer, "tensor", *write_op(writer, source))


def hide_and_reveal_sizes(writer: Writer, source: Shaped) -> None:
    dynamic_type = shaped_type("tensor", [writer.rng.choice([size, "?"]) for size in source.shape])
    hidden = writer.op(f"tensor.cast {source.name} : {source.type} to {dynamic_type}")
    size = writer.op(f"tensor.dim {hidden}, {writer.below(len(source.shape))} : {dynamic_type}")
    writer.cast(size, "index", "i32")
    keep(writer, "tensor", f"tensor.cast {hidden} : {dynamic_type} to @", source.shape)


def reshape(writer: Writer) -> None:
    source = pick(writer, "tensor")
    if writer.rng.random() < 0.4:
        hide_and_reveal_sizes(writer, source)
        return

    count = math.prod(source.shape)
    if len(source.shape) > 1:
        all_dims = listed(range(len(source.shape)))
        source = keep(
            writer, "tensor", f"tensor.collapse_shape {source.name} [{all_dims}] : {source.type} into @", (count,)
        )

    rows = divisor_of(writer.rng, count)
    shape = (rows, count // rows)
    text = f"tensor.expand_shape {source.name} [[0, 1]] output_shape {listed(shape)} : {source.type} into @"
    keep(writer, "tensor", text, shape)


def generic(writer: Writer, inputs: str, order: list[int], shape: Shape) -> str:
    """Transposes its input, and may combine it with what its output held."""
    dims = [f"d{dim}" for dim in range(len(order))]
    permuted_dims = [dims[dim] for dim in order]
    maps = listed(f"affine_map<({', '.join(dims)}) -> ({', '.join(results)})>" for results in (dims, permuted_dims))
    iterators = listed('"parallel"' for _ in dims)

    given, old, difference = (writer.fresh() for _ in range(3))
    yielded = writer.rng.choice([given, old, difference])
    body = (
        f"^bb0({given}: i32, {old}: i32): {difference} = arith.subi {given}, {old} : i32 linalg.yield {yielded} : i32"
    )

    outputs = f"outs({make(writer, 'tensor', shape).name} : @)"
    return (
        f"linalg.generic {{indexing_maps = {maps}, iterator_types = {iterators}}} {inputs} {outputs} {{ {body} }} -> @"
    )


def linalg(writer: Writer) -> None:
    rng = writer.rng
    source = pick(writer, "tensor")
    name = rng.choice(["transpose", "broadcast", "generic"])
    order, shape = permutation(rng, source.shape)
    inputs = f"ins({source.name} : {source.type})"

    if name == "transpose":
        text = f"linalg.transpose {inputs} outs({empty_tensor(writer, shape)} : @) permutation = {listed(order)}"
    elif name == "broadcast":
        axis = rng.randint(0, len(source.shape))
        shape = (*source.shape[:axis], rng.randint(1, 2), *source.shape[axis:])
        text = f"linalg.broadcast {inputs} outs({empty_tensor(writer, shape)} : @) dimensions = [{axis}]"
    else:
        text = generic(writer, inputs, order, shape)
    keep(writer, "tensor", text, shape)
