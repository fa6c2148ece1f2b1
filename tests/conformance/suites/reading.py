"""Does the product read and judge IR as MLIR itself does?"""

import re
from collections.abc import Iterator

import corpus
from corpus import CORE, HLO, Case, MissingInputError, texts_of, within
from generators.mutants import mutants
from oracles import GENERIC, Oracle, stablehlo, upstream, valid
from score import Score, Setup, Skip
from tools import Result, errors_in, first_message, outputs_of

MUTATIONS = 3000


def no_false_errors(setup: Setup, score: Score, cases: list[Case]) -> Score:
    for case, diagnostics in zip(cases, setup.product.check(texts_of(cases))):
        score.add(case.name, case.text, "crashed" if diagnostics is None else first_message(errors_in(diagnostics)))
    return score


def first_difference(wanted: Result, got: Result) -> str | None:
    if wanted.text == got.text:
        return None

    for wanted_line, line in zip((wanted.text or "").splitlines(), (got.text or "").splitlines()):
        if wanted_line != line:
            return f"want {wanted_line.strip()} / got {line.strip()}"
    return "lengths differ"


def same_model(setup: Setup, score: Score, cases: list[Case], oracle: Oracle) -> Score:
    """The product's generic print holds no custom syntax and means what the input means."""
    ours = setup.product.opt(texts_of(cases), "--mlir-print-op-generic")
    without_dialects = upstream(outputs_of(ours), tool="mlir-minimal-opt-22")
    originals = oracle(texts_of(cases), *GENERIC)
    reprints = oracle(outputs_of(ours), *GENERIC)

    for case, our, bare, original, reprint in zip(cases, ours, without_dialects, originals, reprints):
        if not our.ok:
            score.add(case.name, case.text, f"no output: {our.message}")
        elif not reprint.ok:
            score.add(case.name, case.text, f"output rejected: {reprint.message}")
        elif "custom op" in bare.message:
            score.add(case.name, case.text, f"output is not generic: {bare.message}")
        else:
            score.add(case.name, case.text, first_difference(original, reprint))
    return score


def finds_errors(setup: Setup, score: Score, cases: list[Case], oracle: Oracle, slack: int | None) -> Score:
    """Where the oracle rejects a case, the product has an error within `slack` lines of that, or anywhere for None."""
    rejected = [
        (case, verdict.line, verdict.message)
        for case, verdict in zip(cases, oracle(texts_of(cases)))
        if verdict.line and not verdict.blames_unknown_op
    ]
    checked = setup.product.check([case.text for case, _, _ in rejected])

    for (case, line, message), diagnostics in zip(rejected, checked):
        is_found = any(slack is None or abs(error["line"] - line) <= slack for error in errors_in(diagnostics))
        score.expect(case.name, case.text, is_found, f"missed line {line}: {message}")
    return score


def valid_core_cases(setup: Setup) -> list[Case]:
    return within(valid(setup.cases("upstream")), CORE)


def accept(setup: Setup) -> Iterator[Score]:
    yield no_false_errors(setup, Score("valid upstream chunks without an error", 99.9), valid(setup.cases("upstream")))


def model(setup: Setup) -> Iterator[Score]:
    yield same_model(setup, Score("core chunks modelled exactly", 99), valid_core_cases(setup), upstream)


def model_rest(setup: Setup) -> Iterator[Score]:
    cases = [
        case
        for case in valid(setup.cases("upstream"))
        if corpus.dialects(case.text) - CORE and not re.search(r"\btest[._]", case.text)
    ]
    yield same_model(setup, Score("chunks of other upstream dialects modelled exactly", 99), cases, upstream)


def reject(setup: Setup) -> Iterator[Score]:
    cases = within(setup.cases("upstream"), CORE)
    invalid = [case for case in cases if case.expects_error]
    changed = mutants(valid(cases), setup.seed, setup.count or MUTATIONS)

    yield finds_errors(setup, Score("upstream's invalid core chunks caught on their line", 92), invalid, upstream, 1)
    yield finds_errors(setup, Score("invalid mutants caught", 98), changed, upstream, None)
    yield no_false_errors(setup, Score("valid mutants without an error", 99.8), valid(changed))


def hlo(setup: Setup) -> Iterator[Score]:
    cases = within(setup.cases("stablehlo"), HLO)
    accepted = valid(cases, stablehlo)
    invalid = [case for case in cases if case.expects_error]
    changed = mutants(accepted, setup.seed, setup.count or MUTATIONS)

    yield no_false_errors(setup, Score("valid StableHLO chunks without an error", 99.8), accepted)
    yield same_model(setup, Score("StableHLO chunks modelled exactly", 97), accepted, stablehlo)
    yield finds_errors(setup, Score("invalid StableHLO chunks caught on their line", 85), invalid, stablehlo, 1)
    yield finds_errors(setup, Score("invalid StableHLO mutants caught", 95), changed, stablehlo, None)


def foreign(setup: Setup) -> Iterator[Score | Skip]:
    """No single oracle reads these sets, so a chunk counts as valid where its own test expects no error."""
    for part, target in (("models", 100), ("downstream", 97), ("hlo-2020", 98)):
        try:
            cases = [case for case in setup.cases(part) if not case.expects_error]
        except MissingInputError as error:
            yield Skip(str(error))
            continue

        if cases:
            yield no_false_errors(setup, Score(f"{part} chunks without an error", target), cases)
        else:
            yield Skip(f"no chunk of `{part}` is selected")
