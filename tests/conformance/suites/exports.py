"""Do values, dims and locations work on what JAX really exports?"""

import json
import math
import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import TypedDict

from client import Client, Document, Json, text_range
from oracles import stablehlo
from score import Score, Setup
from tools import CONFORMANCE, outputs_of, run

SYMBOLIC = "tensor<?x?x8xf32>"
STATIC = "tensor<2x3x8xf32>"
DYNAMIC_RESULT = re.compile(r"\s*%\w+ = .*tensor<[^>]*\?[^>]*>[^<]* loc\(#\w+\)$")
# With or without the escapes of Markdown.
PYTHON_LINE = re.compile(r"jax\\*_models\\*\.py\\*:\d+")


class Model(TypedDict):
    symbolic: str
    closed: str
    result: float


@cache
def models() -> dict[str, Model]:
    ran = run([sys.executable, str(CONFORMANCE / "jax_scripts/jax_models.py")], timeout=600)
    if ran.status:
        sys.exit(f"this suite needs JAX: {ran.errors[-300:]}")
    return dict(json.loads(ran.output))


def with_static_input(text: str) -> str:
    """`@main` takes a static tensor and converts it to the type that its body expects."""
    head = re.search(rf"func.func public @main\(%arg0: {re.escape(SYMBOLIC)}(.*)\n", text)
    assert head

    new_head = f"func.func public @main(%given: {STATIC}{head[1]}\n"
    conversion = f"    %arg0 = stablehlo.convert %given : ({STATIC}) -> {SYMBOLIC}\n"
    return text[: head.start()] + new_head + conversion + text[head.end() :]


def label_of(hint: Json) -> str:
    label = hint["label"]
    return label if isinstance(label, str) else "".join(part["value"] for part in label)


def add_hints(score: Score, name: str, document: Document) -> None:
    hints = document.ask("textDocument/inlayHint", range=text_range(document.text, 0, len(document.text))) or []
    for index, line in enumerate(document.text.split("\n")):
        if DYNAMIC_RESULT.match(line):
            label = " ".join(label_of(hint) for hint in hints if hint["position"]["line"] == index)
            is_named = bool(re.search(r"\b[bs]\b", label)) and not re.search(r"[%?…]", label)
            score.expect(f"{name}:{index + 1}", document.text, is_named, f"hint `{label}` on {line}")


def add_hovers(score: Score, name: str, document: Document) -> None:
    for index, line in enumerate(document.text.split("\n")):
        if "stablehlo.dot_general" in line:
            hover = document.ask("textDocument/hover", position={"line": index, "character": line.index("dot_general")})
            score.expect(f"{name}:{index + 1}", document.text, bool(PYTHON_LINE.search(str(hover))), "no line")


def refinement_fault(setup: Setup, text: str) -> str | None:
    results = setup.product.opt([text], "--refine-shapes", "--canonicalize")
    [refined] = outputs_of(results)
    dynamic = [line for line in refined.splitlines() if "stablehlo." in line and re.search(r"tensor<[^>]*\?", line)]

    # One conversion may give `@main` its declared result.
    if stablehlo([refined])[0].ok and len(dynamic) <= 1:
        return None
    return f"{len(dynamic)} dynamic ops {results[0].message}"


def exports(setup: Setup) -> list[Score]:
    named = Score("dynamic results whose hint is in `b` and `s` alone", 98)
    traced = Score("products whose hover names their Python line", 100)
    refined = Score("exports with a static input that refine to no `?` and verify", 100)

    with Client([setup.product.binary]) as client:
        for name, model in models().items():
            document = Document(client, name, model["symbolic"]).open()
            add_hints(named, name, document)
            add_hovers(traced, name, document)

            static = with_static_input(model["symbolic"])
            refined.add(name, static, refinement_fault(setup, static))
    return [named, traced, refined]


def evaluate(setup: Setup) -> Iterator[Score]:
    score = Score("models that `run` evaluates as XLA does", 100)
    for name, model in models().items():
        ran = run([setup.product.binary, "run", "-"], model["closed"], timeout=20)
        number = re.match(r"dense<([-+.\deE]+)> : tensor<f32>", ran.output)
        is_close = number is not None and math.isclose(float(number[1]), model["result"], rel_tol=1e-3)
        score.expect(name, model["closed"], is_close, f"want {model['result']}, got {ran.output} {ran.errors}")
    yield score
