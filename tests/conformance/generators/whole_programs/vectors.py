"""Statements on vectors."""

import math

from generators.whole_programs.containers import box_in, divisor_of, keep, make, permutation, pick
from generators.whole_programs.writer import Shaped, Writer, listed


def element(writer: Writer) -> None:
    source = pick(writer, "vector")
    for _ in range(3):
        position = listed(map(writer.rng.randrange, source.shape))
        writer.observe(writer.op(f"vector.extract {source.name}{position} : i32 from {source.type}", "i32"))


def slices(writer: Writer) -> None:
    rng = writer.rng
    whole = pick(writer, "vector")
    name = rng.choice(["extract_strided_slice", "insert_strided_slice", "extract", "insert"])

    offsets, sizes = box_in(rng, whole.shape)
    strides = listed([1] * len(sizes))
    depth = rng.randint(1, len(whole.shape))
    position = listed(map(rng.randrange, whole.shape[:depth]))
    inner_shape = whole.shape[depth:]

    if name == "extract_strided_slice":
        attributes = f"{{offsets = {offsets}, sizes = {listed(sizes)}, strides = {strides}}}"
        keep(writer, "vector", f"vector.{name} {whole.name} {attributes} : {whole.type} to @", sizes)
    elif name == "insert_strided_slice":
        part = make(writer, "vector", sizes)
        attributes = f"{{offsets = {offsets}, strides = {strides}}}"
        text = f"vector.{name} {part.name}, {whole.name} {attributes} : {part.type} into @"
        keep(writer, "vector", text, whole.shape)
    elif name == "extract" and inner_shape:
        keep(writer, "vector", f"vector.extract {whole.name}{position} : @ from {whole.type}", inner_shape)
    else:
        part = make(writer, "vector", inner_shape) if inner_shape else Shaped(writer.value("i32"), "i32", ())
        keep(writer, "vector", f"vector.insert {part.name}, {whole.name}{position} : {part.type} into @", whole.shape)


def layout(writer: Writer) -> None:
    rng = writer.rng
    source = pick(writer, "vector")
    name = rng.choice(["transpose", "shape_cast", "broadcast", "shuffle"])
    order, shape = permutation(rng, source.shape)

    if name == "transpose":
        text = f"vector.transpose {source.name}, {order} : {source.type} to @"
    elif name == "shape_cast":
        count = math.prod(source.shape)
        rows = divisor_of(rng, count)
        shape = rng.choice([(count,), (rows, count // rows), (rows, 1, count // rows)])
        text = f"vector.shape_cast {source.name} : {source.type} to @"
    elif name == "broadcast":
        new_dims = rng.choice([(), (1,), (2,)])
        shape = (*new_dims, *(rng.choice([1, 2, 3]) if size == 1 else size for size in source.shape))
        text = f"vector.broadcast {source.name} : {source.type} to @"
    else:
        mask = rng.choices(range(2 * source.shape[0]), k=rng.randint(1, 4))
        other = make(writer, "vector", source.shape)
        shape = (len(mask), *source.shape[1:])
        text = f"vector.shuffle {source.name}, {other.name} {mask} : {source.type}, {source.type}"
    keep(writer, "vector", text, shape)


def compute(writer: Writer) -> None:
    source = pick(writer, "vector")

    if writer.rng.random() < 0.5:
        mask_type = source.type.replace("i32", "i1")
        bounds = ", ".join(writer.below(size + 2) for size in source.shape)
        mask = writer.op(f"vector.create_mask {bounds} : {mask_type}")
        other = make(writer, "vector", source.shape)
        keep(writer, "vector", f"arith.select {mask}, {source.name}, {other.name} : {mask_type}, @", source.shape)
    else:
        flat_shape = (math.prod(source.shape),)
        flat = keep(writer, "vector", f"vector.shape_cast {source.name} : {source.type} to @", flat_shape)
        combiner = writer.rng.choice(["add", "mul", "xor", "maxsi", "minui"])
        writer.op(f"vector.reduction <{combiner}>, {flat.name}, {writer.value('i32')} : {flat.type} into i32", "i32")


def transfer(writer: Writer) -> None:
    rng = writer.rng
    tensor = pick(writer, "tensor")

    for turn in range(rng.randint(1, 3)):
        if turn == 0 or rng.random() < 0.5:
            offsets, sizes = box_in(rng, tensor.shape)
            # A transfer may reach past the end.
            sizes = (*sizes[:-1], sizes[-1] + rng.choice([0, 0, 0, 1]))
            indices = listed(map(writer.constant, offsets))

        place = tensor.name + indices
        if rng.random() < 0.5:
            part = make(writer, "vector", sizes)
            text = f"vector.transfer_write {part.name}, {place} : {part.type}, @"
            tensor = keep(writer, "tensor", text, tensor.shape)
        else:
            keep(writer, "vector", f"vector.transfer_read {place}, {writer.value('i32')} : {tensor.type}, @", sizes)
