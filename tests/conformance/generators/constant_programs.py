"""Random one-op programs over edge-case constants."""

import math
import random
from collections.abc import Sequence

# The width of each type.
INTS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i37": 37, "i64": 64, "i128": 128, "index": 64}
# Exponent and mantissa bits.
FLOATS = {"f8E5M2": (5, 2), "f8E4M3FN": (4, 3), "f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}
INT_OPS = (
    "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli shrsi shrui "
    "maxsi maxui minsi minui"
).split()
FLOAT_OPS = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf".split()
INDEX_OPS = (
    "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu shl shrs shru and or xor".split()
)
CMPI = "eq ne slt sle sgt sge ult ule ugt uge".split()
CMPF = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()
CASTS = {
    ("int", "int"): ["extsi", "extui", "trunci", "index_cast", "index_castui"],
    ("int", "float"): ["sitofp", "uitofp", "bitcast"],
    ("float", "int"): ["fptosi", "fptoui", "bitcast"],
    ("float", "float"): ["extf", "truncf"],
}
# Functions whose results do not depend on the host's C library.
EXACT_INT_MATH = "absi ctlz cttz ctpop".split()
EXACT_FLOAT_MATH = "absf ceil floor round roundeven trunc sqrt".split()
TOSA_LAYERS = "transpose reduce_sum reduce_product reduce_max reduce_min reduce_all reciprocal".split()

# A shape is a pattern for a type, with a place for its element type.
SCALAR = "{}"


def family(element: str) -> str:
    return "int" if element in INTS else "float"


def int_literal(width: int, rng: random.Random) -> str:
    sign_bit = 1 << (width - 1)
    any_value = rng.randrange(-sign_bit, sign_bit)
    return str(rng.choice([0, 0, 1, 1, -1, 2, -3, 7, width % sign_bit, -sign_bit, sign_bit - 1, any_value]))


def float_literal(exponent: int, mantissa: int, rng: random.Random) -> str:
    one = ((1 << (exponent - 1)) - 1) << mantissa
    near_one = one + rng.randrange(-(2 << mantissa), 5 << mantissa)
    infinity = ((1 << exponent) - 1) << mantissa
    quiet_nan = infinity | 1 << (mantissa - 1)

    magnitude = rng.choice([0, 1, one, one, near_one, near_one, near_one, infinity - 1, infinity, quiet_nan])
    is_negative = rng.random() < 0.3
    return f"0x{magnitude | is_negative << (exponent + mantissa):X}"


def literal(element: str, rng: random.Random) -> str:
    if element == "i1":
        return rng.choice(["true", "false"])
    if element in INTS:
        return int_literal(INTS[element], rng)
    return float_literal(*FLOATS[element], rng)


def constant(name: str, shape: str, element: str, rng: random.Random) -> str:
    if shape == SCALAR:
        stated_type = "" if element == "i1" else f" : {element}"
        return f"%{name} = arith.constant {literal(element, rng)}{stated_type}"

    splat = literal(element, rng)
    listed = f"[{', '.join(literal(element, rng) for _ in range(3))}]"
    return f"%{name} = arith.constant dense<{rng.choice([splat, listed])}> : {shape.format(element)}"


def function(arguments: str, body: list[str], result: str) -> str:
    lines = "".join(f"  {line}\n" for line in body)
    return f"func.func @f({arguments}) -> {result} {{\n{lines}  return %r : {result}\n}}\n"


def holds_int_minimum(text: str, element: str) -> bool:
    return str(-(1 << (INTS[element] - 1))) in text or element == "i1"


def expression(rng: random.Random) -> str:
    """One op on the constants `%a` and `%b`, or on the unknown `%x`."""
    shape = rng.choice([SCALAR, SCALAR, "vector<3x{}>", "tensor<3x{}>"])
    element = rng.choice([*INTS, *FLOATS])
    is_int = element in INTS
    operands = rng.choice(["%a, %b"] * 4 + ["%x, %b", "%a, %x", "%x, %x"])
    result = operand = shape.format(element)

    match rng.choice(["binary"] * 4 + ["compare", "cast", "cast", "math", "index"]):
        case "compare":
            result = shape.format("i1")
            op = f"arith.cmp{'i' if is_int else 'f'} {rng.choice(CMPI if is_int else CMPF)}, {operands} : {operand}"
        case "cast":
            target = rng.choice([*INTS, *FLOATS])
            result = shape.format(target)
            op = f"arith.{rng.choice(CASTS[family(element), family(target)])} %a : {operand} to {result}"
        case "math":
            op = f"math.{rng.choice(EXACT_INT_MATH if is_int else EXACT_FLOAT_MATH)} %a : {operand}"
        case "index":
            shape = SCALAR
            element = result = operand = "index"
            op = f"index.{rng.choice(INDEX_OPS)} {operands}"
        case _:
            op = f"arith.{rng.choice(INT_OPS if is_int else FLOAT_OPS)} {operands} : {operand}"

    constants = [constant(name, shape, element, rng) for name in "ab"]
    # MLIR 22 folds a signed ceiling division of the smallest integer wrongly or not at all: see docs/rewrites.md.
    if "ceildivs" in op and holds_int_minimum(" ".join(constants), element):
        return expression(rng)
    return function(f"%x: {operand}", [*constants, f"%r = {op}"], result)


def nested(elements: list[str], shape: Sequence[int]) -> str:
    """The elements in brackets, as `dense<…>` holds them."""
    for size in reversed(shape):
        elements = [f"[{', '.join(elements[start : start + size])}]" for start in range(0, len(elements), size)]
    return elements[0]


def tensor_type(shape: list[int], element: str) -> str:
    return f"tensor<{'x'.join(map(str, shape))}x{element}>"


def tosa_layer(rng: random.Random) -> str:
    shape = [rng.randint(1, 3) for _ in range(rng.randint(1, 3))]
    layer = rng.choice(TOSA_LAYERS)
    elements_by_layer = {"reduce_all": "i1", "reciprocal": "f32", "transpose": rng.choice(["i1", "i32", "f32"])}
    element = elements_by_layer.get(layer, "i32")
    values = nested([literal(element, rng) for _ in range(math.prod(shape))], shape)

    result_shape = list(shape)
    attributes = ""
    if layer == "transpose":
        order = rng.sample(range(len(shape)), len(shape))
        result_shape = [shape[axis] for axis in order]
        attributes = f" {{perms = array<i32: {', '.join(map(str, order))}>}}"
    elif layer != "reciprocal":
        axis = rng.randrange(len(shape))
        result_shape[axis] = 1
        attributes = f" {{axis = {axis} : i32}}"

    source = tensor_type(shape, element)
    result = tensor_type(result_shape, element)
    body = [
        f'%a = "tosa.const"() <{{values = dense<{values}> : {source}}}> : () -> {source}',
        f"%r = tosa.{layer} %a{attributes} : ({source}) -> {result}",
    ]
    return function("", body, result)
