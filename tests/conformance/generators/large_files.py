"""Valid files of the sizes and shapes that real models have."""

import random

TENSOR = "tensor<8x?xf32>"
ALIASES = "#map = affine_map<(i, j) -> (i, j)>\n"
TRAITS = '{indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]}'


def layer(n: int) -> str:
    """Ten lines that compute `%t{n+1}` and `%s{n+1}`."""
    return f"""  %k{n} = arith.constant {n % 97} : i32
  %p{n} = arith.muli %s{n}, %k{n} : i32
  %s{n + 1} = arith.addi %p{n}, %s{n} : i32
  %d{n} = tensor.dim %t{n}, %c1 : {TENSOR}
  %e{n} = tensor.empty(%d{n}) : {TENSOR}
  %t{n + 1} = linalg.generic {TRAITS} ins(%t{n} : {TENSOR}) outs(%e{n} : {TENSOR}) {{
  ^bb0(%in: f32, %out: f32):
    %exp = math.exp %in : f32
    linalg.yield %exp : f32
  }} -> {TENSOR}
"""


def function(name: str, layers: int, prologue: str = "") -> str:
    body = prologue + "".join(map(layer, range(layers)))
    return f"""func.func @{name}(%t0: {TENSOR}, %s0: i32) -> ({TENSOR}, i32) {{
  %c1 = arith.constant 1 : index
{body}  return %t{layers}, %s{layers} : {TENSOR}, i32
}}
"""


def small_functions(count: int) -> str:
    """Each has about 50 lines."""
    return ALIASES + "".join(function(f"f{number}", 5) for number in range(count))


def one_function() -> str:
    """It has 100,000 lines."""
    return ALIASES + function("main", 10_000)


def weights(rng: random.Random) -> str:
    """50 MB of them."""
    constants = ""
    for number in range(48):
        payload = rng.randbytes(512 * 256 * 4).hex().upper()
        constants += f'  %w{number} = arith.constant dense<"0x{payload}"> : tensor<512x256xf32>\n'
    return ALIASES + function("model", 200, constants)
