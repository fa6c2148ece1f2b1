"""Random chains of shape-changing ops that return the last tensor's dims. The generator tracks the true sizes."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

MATRIX = "tensor<?x?xf32>"
MAP = "affine_map<(i, j) -> (i, j)>"
PAD = "{ ^bb0(%i: index, %j: index): tensor.yield %zero : f32 }"

# Each step reads `$in`, whose dims are `$rows` and `$cols`, and defines `$out`.
# Its function gives the dims of `$out`, from those of `$in` and the value of `%n`.
STEPS: list[tuple[str, Callable[[int, int, int], tuple[int, int]]]] = [
    (
        f"$out = tensor.pad $in low[2, %n] high[1, 3] {PAD} : {MATRIX} to {MATRIX}",
        lambda rows, cols, n: (rows + 3, cols + n + 3),
    ),
    (
        f"$out = tensor.concat dim(0) $in, $in : ({MATRIX}, {MATRIX}) -> {MATRIX}",
        lambda rows, cols, n: (2 * rows, cols),
    ),
    (
        f"$out = tensor.extract_slice $in[0, 0] [$rows, %n] [1, 1] : {MATRIX} to {MATRIX}",
        lambda rows, cols, n: (rows, n),
    ),
    (f"$out = arith.addf $in, $in : {MATRIX}", lambda rows, cols, n: (rows, cols)),
    (f"$out = linalg.fill ins(%zero : f32) outs($in : {MATRIX}) -> {MATRIX}", lambda rows, cols, n: (rows, cols)),
    (
        f"$out = tosa.transpose $in {{perms = array<i32: 1, 0>}} : ({MATRIX}) -> {MATRIX}",
        lambda rows, cols, n: (cols, rows),
    ),
    (f"$out = tosa.abs $in : ({MATRIX}) -> {MATRIX}", lambda rows, cols, n: (rows, cols)),
    (
        f"$e = tensor.empty($cols, $rows) : {MATRIX}\n"
        f"  $out = linalg.transpose ins($in : {MATRIX}) outs($e : {MATRIX}) permutation = [1, 0]",
        lambda rows, cols, n: (cols, rows),
    ),
    (
        f"$b = tensor.empty($cols, %n) : {MATRIX}\n  $e = tensor.empty($rows, %n) : {MATRIX}\n"
        f"  $out = linalg.matmul ins($in, $b : {MATRIX}, {MATRIX}) outs($e : {MATRIX}) -> {MATRIX}",
        lambda rows, cols, n: (rows, n),
    ),
    (
        f'$out = linalg.generic {{indexing_maps = [{MAP}], iterator_types = ["parallel", "parallel"]}} '
        f"outs($in : {MATRIX}) {{\n"
        f"  ^bb0(%o: f32):\n    %neg = arith.negf %o : f32\n    linalg.yield %neg : f32\n  }} -> {MATRIX}",
        lambda rows, cols, n: (rows, cols),
    ),
    (
        f"$flat = tensor.collapse_shape $in [[0, 1]] : {MATRIX} into tensor<?xf32>\n"
        "  $size = tensor.dim $flat, %c0 : tensor<?xf32>\n"
        "  $wide = tensor.expand_shape $flat [[0, 1]] output_shape [$size, 1] : tensor<?xf32> into tensor<?x1xf32>\n"
        f"  $both = tensor.concat dim(1) $wide, $wide : (tensor<?x1xf32>, tensor<?x1xf32>) -> tensor<?x2xf32>\n"
        f"  $out = tensor.cast $both : tensor<?x2xf32> to {MATRIX}",
        lambda rows, cols, n: (rows * cols, 2),
    ),
    (
        f"$out = scf.for %k = %c0 to %n step %c1 iter_args(%t = $in) -> {MATRIX} {{\n"
        f"    %next = tensor.insert %zero into %t[%c0, %k] : {MATRIX}\n    scf.yield %next : {MATRIX}\n  }}",
        lambda rows, cols, n: (rows, cols),
    ),
    (
        f"$out = scf.if %flag -> {MATRIX} {{\n    %abs = math.absf $in : {MATRIX}\n    scf.yield %abs : {MATRIX}\n"
        f"  }} else {{\n    scf.yield $in : {MATRIX}\n  }}",
        lambda rows, cols, n: (rows, cols),
    ),
]


@dataclass(frozen=True)
class Program:
    function: str
    # Gives the function concrete sizes.
    caller: str
    # What the caller must then return.
    dims: tuple[int, int]


def read_dims(step: int) -> list[str]:
    return [f"%rows{step} = tensor.dim %t{step}, %c0 : {MATRIX}", f"%cols{step} = tensor.dim %t{step}, %c1 : {MATRIX}"]


def program(rng: random.Random) -> Program:
    n = 2
    dims = (rng.randint(3, 40), rng.randint(3, 40))
    static_type = f"tensor<{dims[0]}x{dims[1]}xf32>"

    length = rng.randint(1, 6)
    lines = read_dims(0)
    for step in range(length):
        text, resized = rng.choice(STEPS)
        text = text.replace("$in", f"%t{step}").replace("$out", f"%t{step + 1}")
        lines += [re.sub(r"\$(\w+)", rf"%\g<1>{step}", text), *read_dims(step + 1)]
        dims = resized(*dims, n)

    body = "".join(f"  {line}\n" for line in lines)
    function = f"""func.func @f(%t0: {MATRIX}, %n: index, %flag: i1) -> (index, index) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
{body}  return %rows{length}, %cols{length} : index, index
}}
"""
    caller = f"""func.func @main(%s: {static_type}, %flag: i1) -> (index, index) {{
  %n = arith.constant {n} : index
  %t = tensor.cast %s : {static_type} to {MATRIX}
  %r:2 = call @f(%t, %n, %flag) : ({MATRIX}, index, i1) -> (index, index)
  return %r#0, %r#1 : index, index
}}
"""
    return Program(function, caller, dims)
