"""Do edits, the user's and the server's, leave a real file in the right state?"""

import random
from collections.abc import Iterator

import fingerprint
from client import Client, Document
from corpus import MissingInputError, texts_of
from oracles import GENERIC, upstream
from score import Score, Setup
from suites.reading import valid_core_cases
from suites.scenarios import opened
from tools import outputs_of

BURSTS = 8
MAX_LENGTH = 6000


def type_at_random(document: Document, rng: random.Random) -> None:
    start = rng.randrange(len(document.text) + 1)
    end = min(start + rng.choice([0, 0, 1, 1, 3, 40]), len(document.text))

    copied_from = rng.randrange(len(document.text) + 1)
    pasted = document.text[copied_from : copied_from + 60]
    typed = rng.choice(["", "", *'{}()<>"%\n1é', "😀", "\n// -----\n", pasted])
    document.client.write(document.change(start, end, typed))


def summary(document: Document) -> list[str]:
    return sorted(f"{found['range']} {found['message']}" for found in document.diagnostics())


def typing_fault(document: Document, rng: random.Random) -> str | None:
    for burst in range(BURSTS):
        for _ in range(rng.randint(1, 4)):
            type_at_random(document, rng)

        if summary(document) != summary(Document(document.client, f"fresh{burst}", document.text).open()):
            return f"differs after burst {burst}"
    return None


def typing(setup: Setup) -> Iterator[Score]:
    """After bursts of random edits, the diagnostics equal those of the same text opened afresh."""
    rng = random.Random(setup.seed)
    cases = [case for case in setup.cases("upstream") if len(case.text) < MAX_LENGTH]
    if not cases:
        raise MissingInputError("no chunk of `upstream` is selected")

    score = Score("edited documents that equal a fresh open", 100)
    for index in range(setup.count or 100):
        chunks = rng.sample(cases, min(rng.randint(1, 3), len(cases)))
        with Client([setup.product.binary]) as client:
            document = Document(client, "edited", "\n// -----\n".join(texts_of(chunks)))
            try:
                fault = typing_fault(document.open(), rng)
            except OSError as error:
                fault = repr(error)
        score.add(f"typing {index}", document.text, fault)
    yield score


def canonicalized_in_place(setup: Setup, text: str) -> str:
    """A failure gives its description, which is no valid IR."""
    try:
        with Client([setup.product.binary]) as client:
            return opened(client, text).preview("canonicalize")
    except (OSError, RuntimeError) as error:
        return repr(error)


def actions(setup: Setup) -> Iterator[Score]:
    """Rewriting a real file in place gives the same IR as `opt` prints for it."""
    cases = valid_core_cases(setup)
    picked = random.Random(setup.seed).sample(cases, min(setup.count or 600, len(cases)))
    all_edited = upstream([canonicalized_in_place(setup, case.text) for case in picked], *GENERIC)
    all_printed = upstream(outputs_of(setup.product.opt(texts_of(picked), "--canonicalize")), *GENERIC)

    score = Score("in-place rewrites that verify and equal the printed ones", 100)
    for case, edited, printed in zip(picked, all_edited, all_printed):
        is_same = edited.ok and fingerprint.functions(edited) == fingerprint.functions(printed)
        score.expect(case.name, case.text, is_same, edited.message or "differs from opt")
    yield score
