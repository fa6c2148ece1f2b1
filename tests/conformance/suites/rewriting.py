"""Do the product's folds and canonicalizations end where upstream's do?"""

import random
from collections.abc import Iterator

import corpus
import fingerprint
from corpus import SCALAR, Case, MissingInputError, texts_of, within
from generators import constant_programs
from oracles import GENERIC, upstream, valid
from score import Score, Setup, Skip
from suites.reading import valid_core_cases
from tools import Result, filecheck, outputs_of

REFERENCE_PASSES = {
    "arith-float-folders": ["--canonicalize"],
    "traps": ["--canonicalize"],
    "tosa-constant-folding": ["--fold"],
    "resolve-shaped-type-result-dims": ["--resolve-shaped-type-result-dims"],
    "lhlo-copy-removal": ["--lhlo-copy-removal"],
    "hlo-legalize-to-lhlo": ["--hlo-legalize-to-lhlo", "--buffer-hoisting", "--buffer-deallocation", "--cse"],
}


def upstream_end(texts: list[str], *passes: str) -> list[Result]:
    """Printed and read back, as the product's output is. This drops default attributes that only a builder sets."""
    return upstream(outputs_of(upstream(texts, *passes)), *GENERIC)


def compare(setup: Setup, title: str, targets: tuple[float, float], cases: list[Case], *passes: str) -> list[Score]:
    """Scores each function twice: is the output upstream's, and if not, does upstream get from it to the same end?"""
    complete = Score(f"{title}: rewritten as far as upstream", targets[0])
    consistent = Score(f"{title}: consistent with upstream", targets[1])
    verifies = Score(f"{title}: output verifies", 100)

    # Upstream crashes on a few inputs, or prints what it cannot read back.
    cases = [case for case, end in zip(cases, upstream_end(texts_of(cases), *passes)) if end.ok]
    originals = upstream(texts_of(cases), *GENERIC)
    their_ends = upstream_end(texts_of(cases), *passes)

    ours = setup.product.opt(texts_of(cases), *passes)
    our_ends = upstream(outputs_of(ours), *GENERIC)
    continued_ends = upstream_end(outputs_of(ours), *passes)

    for index, case in enumerate(cases):
        verifies.expect(case.name, case.text, our_ends[index].ok, ours[index].message or our_ends[index].message)

        original = fingerprint.functions(originals[index])
        our_end = fingerprint.functions(our_ends[index])
        continued_end = fingerprint.functions(continued_ends[index])
        for name, wanted in fingerprint.functions(their_ends[index]).items():
            label = f"{case.name} @{name}"
            is_same = our_end.get(name) == wanted
            if original.get(name) != wanted:
                complete.expect(label, case.text, is_same, "not upstream's result")
            consistent.expect(label, case.text, is_same or continued_end.get(name) == wanted, "ends elsewhere")

    return [complete, consistent, verifies]


def folds(setup: Setup) -> list[Score]:
    rng = random.Random(setup.seed)
    cases = [Case(f"fold {index}", constant_programs.expression(rng)) for index in range(setup.count or 3000)]
    selected = [case for case in cases if setup.selects(case.text)]
    return compare(setup, "random constant ops", (99, 100), valid(selected), "--canonicalize")


def canonicalize(setup: Setup) -> Iterator[Score]:
    cases = valid_core_cases(setup)
    scalar = within(cases, SCALAR)
    shaped = sorted(set(cases) - set(scalar), key=lambda case: case.name)

    yield from compare(setup, "arith, math, index, complex, cf, scf, tosa", (90, 99), scalar, "--canonicalize")
    yield from compare(setup, "the other core dialects", (70, 98), shaped, "--canonicalize")


def layerwise(setup: Setup) -> list[Score]:
    rng = random.Random(setup.seed)
    cases = [Case(f"layer {index}", constant_programs.tosa_layer(rng)) for index in range(setup.count or 300)]
    passes = ("--tosa-layerwise-constant-fold", "--canonicalize")
    return compare(setup, "random constant TOSA layers", (99, 100), valid(cases), *passes)


def reference(setup: Setup) -> Iterator[Score | Skip]:
    """Each chunk of the reference files, run through its passes and held to its own CHECK lines."""
    if setup.reference is None:
        raise MissingInputError("it needs --reference")

    for name in filter(setup.selects, REFERENCE_PASSES):
        path = setup.reference / f"{name}.mlir"
        if not path.is_file():
            yield Skip(f"there is no {path}")
            continue

        chunks = corpus.split(corpus.read(path))
        outputs = setup.product.opt([corpus.without_comments(text) for _, text in chunks], *REFERENCE_PASSES[name])

        score = Score(name, 100)
        for (line, text), output in zip(chunks, outputs):
            complaint = filecheck(text, output.text or "")
            score.expect(f"{path.name}:{line}", text, complaint is None, f"{output.message} {complaint}")
        yield score
