"""Does the product judge other projects' IR, and other releases' IR, as their own compilers do?"""

from collections.abc import Iterator
from functools import partial

import corpus
from corpus import Case, texts_of
from generators.mutants import mutants
from oracles import Oracle, upstream, valid
from score import Score, Setup
from suites.reading import no_false_errors, same_model
from tools import REPOSITORY, complaints_in, first_message, run

# The corpus folder of each project, and the compiler that reads it.
COMPILERS = {"iree": "iree-opt", "torch-mlir": "iree-opt", "heir": "heir-opt"}


def compiler_of(project: str) -> Oracle:
    return partial(upstream, tool=COMPILERS[project])


def first_complaints(setup: Setup, cases: list[Case]) -> list[str | None]:
    return [first_message(complaints_in(diagnostics)) for diagnostics in setup.product.check(texts_of(cases))]


def loudness(setup: Setup, project: str, accepted: list[Case], changed: list[Case]) -> Iterator[Score]:
    """A built-in table may be of another version than the file, so a warning counts as an error does."""
    quiet = Score(f"{project}: valid chunks without a warning", 93)
    for case, complaint in zip(accepted, first_complaints(setup, accepted)):
        quiet.add(case.name, case.text, complaint)
    yield quiet

    already_loud = {miss.name for miss in quiet.misses}
    verdicts = compiler_of(project)(texts_of(changed))

    caught = Score(f"{project}: invalid mutants caught", 90)
    for case, verdict, complaint in zip(changed, verdicts, first_complaints(setup, changed)):
        original = case.name.partition(" mutant")[0]
        if verdict.line and not verdict.blames_unknown_op and original not in already_loud:
            caught.expect(case.name, case.text, complaint is not None, f"missed line {verdict.line}: {verdict.message}")
    yield caught


def downstream(setup: Setup) -> Iterator[Score]:
    """With no configuration and no compiler of the project at hand."""
    for project in filter(setup.selects, COMPILERS):
        oracle = compiler_of(project)
        accepted = valid(corpus.cases_in(setup.corpus.folder(f"downstream/{project}")), oracle)
        changed = mutants(accepted, setup.seed, setup.count or 600)

        without_errors = Score(f"{project}: valid chunks and mutants without an error", 99.5)
        yield no_false_errors(setup, without_errors, accepted + valid(changed, oracle))
        yield same_model(setup, Score(f"{project}: chunks modelled exactly", 85), accepted, oracle)
        yield from loudness(setup, project, accepted, changed)

        fixtures = corpus.cases_in(REPOSITORY / "tests" / "foreign" / project.removesuffix("-mlir"))
        examples = [case for case in fixtures if "syntax.mlir" in case.name]
        yield same_model(setup, Score(f"{project}: our own examples modelled exactly", 100), examples, oracle)


def with_compiler(setup: Setup) -> Iterator[Score]:
    """`check --opt PROGRAM` has the project's own verdict."""
    for project, compiler in COMPILERS.items():
        oracle = compiler_of(project)
        changed = mutants(valid(setup.cases(f"downstream/{project}"), oracle), setup.seed, setup.count or 60)

        score = Score(f"{project}: the compiler's verdict", 100)
        for case, verdict in zip(changed, oracle(texts_of(changed))):
            if verdict.crashed or verdict.blames_unknown_op:
                continue

            ran = run([setup.product.binary, "check", "--opt", compiler, "-"], case.text)
            is_same = ran.status == (0 if verdict.ok else 1)
            difference = f"exit {ran.status}: {verdict.message or ran.output} {ran.errors}"
            score.expect(case.name, case.text, is_same, difference)
        yield score


def newer(setup: Setup) -> Iterator[Score]:
    """IREE follows LLVM's main branch. Each chunk that it accepts counts as written and as it prints it."""
    cases = [case for case in setup.cases("upstream") if not case.expects_error]

    accepted = []
    for case, printed in zip(cases, compiler_of("iree")(texts_of(cases))):
        if printed.text:
            accepted += [Case(f"{case.name} as written", case.text), Case(f"{case.name} as printed", printed.text)]
    yield no_false_errors(setup, Score("chunks of a newer MLIR without an error", 99.9), accepted)
