"""Statements on integers and floats."""

from generators.whole_programs.writer import WIDTHS, Writer

TOTAL_OPS = "addi addi subi subi muli andi ori xori maxsi minsi maxui minui".split()
# These are defined only for some right operands.
PARTIAL_OPS = "divsi divui remsi remui floordivsi ceildivui shli shrsi shrui".split()
FLOAT_OPS = "addf subf mulf divf maximumf minimumf".split()
INT_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_PREDICATES = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split()


def integer(writer: Writer) -> None:
    rng = writer.rng
    int_type = rng.choice(["i32", "i32", *WIDTHS])

    for _ in range(rng.randint(1, 3)):
        name = rng.choice(TOTAL_OPS)
        right = writer.value(int_type)
        if int_type != "i1" and rng.random() < 0.3:
            name = rng.choice(PARTIAL_OPS)
            right = writer.constant(rng.choice([0, 1, 3, 7] if name.startswith("sh") else [1, 2, 3, 7]), int_type)
        result = writer.op(f"arith.{name} {writer.value(int_type)}, {right} : {int_type}", int_type)

    writer.cast(result, int_type, "i32")


def convert(writer: Writer) -> None:
    types = writer.rng.choices(list(WIDTHS), k=3)
    value = writer.value(types[0])
    for source, target in zip(types, [*types[1:], "i32"]):
        value = writer.cast(value, source, target)


def choose(writer: Writer) -> None:
    compared, chosen = writer.rng.choices(list(WIDTHS), k=2)
    predicate = writer.rng.choice(INT_PREDICATES)
    writer.op(f"arith.cmpi {predicate}, {writer.value(compared)}, {writer.value(compared)} : {compared}", "i1")

    operands = f"{writer.value('i1')}, {writer.value(chosen)}, {writer.value(chosen)}"
    writer.cast(writer.op(f"arith.select {operands} : {chosen}", chosen), chosen, "i32")


def real(writer: Writer) -> None:
    rng = writer.rng
    converted = writer.op(f"arith.{rng.choice(['sitofp', 'uitofp'])} {writer.value('i32')} : i32 to f32", "f32")
    writer.op(f"arith.cmpf {rng.choice(FLOAT_PREDICATES)}, {converted}, {writer.value('f32')} : f32", "i1")
    if rng.random() < 0.4:
        writer.op(f"arith.negf {writer.value('f32')} : f32", "f32")
    result = writer.op(f"arith.{rng.choice(FLOAT_OPS)} {writer.value('f32')}, {writer.value('f32')} : f32", "f32")

    # The bits of a NaN are not specified, so they stay out of the checksum.
    is_nan = writer.op(f"arith.cmpf uno, {result}, {result} : f32")
    bits = writer.op(f"arith.bitcast {result} : f32 to i32")
    writer.op(f"arith.select {is_nan}, %k31, {bits} : i32", "i32")
