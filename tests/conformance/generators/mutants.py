"""Valid chunks with one mistake of the kind a person makes while editing. Some stay valid."""

import random
import re
from collections.abc import Callable

from corpus import Case

MAX_LENGTH = 4000


def mutate(text: str, rng: random.Random) -> str:
    values = re.findall(r"%\w+", text) or ["%0"]
    # Each mistake is the text that it strikes, and what it makes of that.
    mistakes: dict[str, tuple[str, Callable[[str], str]]] = {
        "another element type": (
            r"(?<![A-Za-wyz_%@])(f16|f32|f64|i1|i8|i32|i64)\b",
            lambda _: rng.choice(["f32", "f64", "i1", "i32", "index"]),
        ),
        "another size": (r"(?<=[<x])(\d+|\?)(?=x)", lambda _: rng.choice(["1", "3", "7", "?"])),
        "a dim less": (r"(?<=[<x])(\d+|\?)x", lambda _: ""),
        "another value": (r"%\w+", lambda _: rng.choice(values)),
        "an operand less": (r", %\w+", lambda _: ""),
        "a greater index": (r"(?<=[\[ ])\d+(?=[,\]])", lambda number: str(int(number) + rng.choice([1, 2, 5]))),
        "another affine dim": (r"\bd\d\b", lambda _: f"d{rng.randrange(3)}"),
        "another container": (r"\b(tensor|memref|vector)<", lambda _: rng.choice(["tensor<", "memref<", "vector<"])),
        "a line lost or doubled": (r"(?m)^.*\S.*\n", lambda line: rng.choice(["", line * 2])),
    }

    pattern, replace = rng.choice(list(mistakes.values()))
    spots = list(re.finditer(pattern, text))
    if not spots:
        return text

    spot = rng.choice(spots)
    return text[: spot.start()] + replace(spot[0]) + text[spot.end() :]


def mutants(cases: list[Case], seed: int, attempts: int) -> list[Case]:
    rng = random.Random(seed)
    small = [case for case in cases if len(case.text) < MAX_LENGTH]
    if not small:
        return []

    changed = []
    for index, case in enumerate(rng.choices(small, k=attempts)):
        text = mutate(case.text, rng)
        if text != case.text:
            changed.append(Case(f"{case.name} mutant {index}", text))
    return changed
