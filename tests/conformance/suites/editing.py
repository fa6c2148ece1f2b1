"""Do edits, the user's and the server's, leave a real file in the right state?"""

import random
import re
from collections.abc import Iterator

import fingerprint
from client import Client, Document, position
from corpus import MissingInputError, texts_of
from oracles import GENERIC, upstream
from score import Score, Setup
from suites.reading import valid_core_cases
from suites.scenarios import opened
from tools import outputs_of

BURSTS = 8
MAX_LENGTH = 6000
# What is typed key by key, after each match of a pattern. Random places seldom fall there.
TYPED = [
    (r"\A", "// note\n"),
    (r"\A", "#added = 1\n"),
    (r"\Z", "\n// note\n"),
    (r"(?=func\.func)", "func.func @g() { return }\n"),
    (r"@\w+\(", "%added: i1, "),
    (r"affine_map<.*?(?=\)>)", " * 1"),
    (r"\^\w+", "x"),
]


def type_at_random(document: Document, rng: random.Random) -> None:
    start = rng.randrange(len(document.text) + 1)
    end = min(start + rng.choice([0, 0, 1, 1, 3, 40]), len(document.text))

    copied_from = rng.randrange(len(document.text) + 1)
    pasted = document.text[copied_from : copied_from + 60]
    typed = rng.choice(["", "", *'{}()<>"%\n1é', "😀", "\n// -----\n", pasted])
    document.client.write(document.change(start, end, typed))


def type_a_line(document: Document, rng: random.Random) -> None:
    pattern, keys = rng.choice(TYPED)
    places = [match.end() for match in re.finditer(pattern, document.text)]

    for offset, key in enumerate(keys, rng.choice(places or [0])):
        document.client.write(document.change(offset, offset, key))


def replace_all(document: Document, rng: random.Random) -> None:
    """One message with many ranges, last first, as editors send it."""
    old, new = rng.choice([("i32", "i64"), ("%arg0", "%first"), ("#map", "#other"), (" : ", " :  "), ("}", "")])
    text = document.text

    matches = reversed(list(re.finditer(re.escape(old), text)))
    ranges = [{"start": position(text, match.start()), "end": position(text, match.end())} for match in matches]
    document.text = text.replace(old, new)
    document.version += 1

    changes = [{"range": changed, "text": new} for changed in ranges]
    identifier = {"uri": document.uri, "version": document.version}
    document.client.notify("textDocument/didChange", {"textDocument": identifier, "contentChanges": changes})


def summary(document: Document) -> list[str]:
    return sorted(f"{found['range']} {found['message']}" for found in document.diagnostics())


def typing_fault(document: Document, rng: random.Random) -> str | None:
    for burst in range(BURSTS):
        for _ in range(rng.randint(1, 4)):
            edit = rng.choice([type_at_random, type_at_random, type_a_line, replace_all])
            edit(document, rng)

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
