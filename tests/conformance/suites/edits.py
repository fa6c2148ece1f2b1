"""Is every kind of edit quick, and not only the easy one? Beside `mlir-lsp-server-22`, in the same run."""

import re
import time
from collections.abc import Callable, Iterator

import corpus
from client import Client, Document, text_range
from corpus import MissingInputError
from generators import large_files
from score import Score, Setup, Skip
from suites.speed import PEER, add_ratio, time_change
from tools import run

REPLACE_ALL = "replace all"
# How many times better than the peer a key has to be, and a replacement throughout the file.
KEY_TARGET = 20
REPLACE_ALL_TARGET = 1.5


def deepseek(setup: Setup) -> str:
    path = setup.corpus.folder("models") / "buddy-mlir/examples/BuddyDeepSeekR1/subgraph0_decode_bufferize.mlir"
    if not path.is_file():
        raise MissingInputError(f"there is no {path}")
    return corpus.read(path)


WORKLOADS: dict[str, Callable[[Setup], str]] = {
    "one function": lambda _: large_files.one_function(),
    "2,000 functions": lambda _: large_files.small_functions(2000),
    "DeepSeek": deepseek,
    "DeepSeek with locations": lambda setup: run(["mlir-opt-22", "--mlir-print-debuginfo"], deepseek(setup)).output,
}


def insertions(text: str) -> dict[str, tuple[int, str]]:
    """Where each kind of edit starts, and the keys. Every one leaves the file valid, so the peer reads all of it."""
    body_indent = re.findall(r"(?m)^( *)func\.func", text)[0] + "  "
    op = re.compile(rf"(?m)^{body_indent}%").search(text, len(text) // 3)
    constant = re.search(r"constant [1-9](?= : i(32|64))", text) or re.search(r"constant [1-9](?= : index)", text)
    assert op and constant

    function = text.rindex("func.func", 0, op.start())
    return {
        "an op": (op.start(), "%typed = arith.constant 1 : i8\n"),
        "a comment on the first line": (0, "// note\n"),
        "the end of the file": (len(text), "\n// note\n"),
        "a new function": (function, "func.func @g() { return }\n"),
        "an argument": (text.index("(", function) + 1, "%added: i1, "),
        "a new alias": (0, "#added = 1\n"),
        "inside an alias": (text.index(")>", text.index("affine_map<")), " * 1"),
        "a constant": (constant.end(), "0"),
    }


def time_replace_all(document: Document) -> float:
    """One message with many ranges, last first, as editors send it."""
    starts = [hit.start() for hit in re.finditer(r"\barith\.", document.text)][:2000]
    changes = [{"range": text_range(document.text, start, start), "text": " "} for start in reversed(starts)]
    return time_change(document, document.next_version(changes))


def measure(server: str, text: str, by_key: bool) -> dict[str, float]:
    """The slowest key of each edit. The peer reads the file again for any key, so it gets each edit whole."""
    with Client([server], patience=600) as client:
        document = Document(client, "edits", text).open()
        document.diagnostics()
        # A user looks at a file before typing in it.
        time.sleep(2)

        slowest = {}
        for name, (start, keys) in insertions(text).items():
            steps = enumerate(keys if by_key else [keys], start)
            slowest[name] = max(time_change(document, document.change(at, at, typed)) for at, typed in steps)
            time_change(document, document.change(start, start + len(keys), ""))

        slowest[REPLACE_ALL] = time_replace_all(document) if by_key else slowest["an op"]
        return slowest


def edits(setup: Setup) -> Iterator[Score | Skip]:
    score = Score("edits whose slowest key reaches its ratio", 100)
    for workload in filter(setup.selects, WORKLOADS):
        try:
            text = WORKLOADS[workload](setup)
        except MissingInputError as error:
            yield Skip(f"{workload}: {error}")
            continue

        rounds = [
            (measure(setup.product.binary, text, by_key=True), measure(PEER, text, by_key=False))
            for _ in range(setup.count or 3)
        ]

        print(f"  {workload} ({len(text) / 1e6:.2f} MB)")
        for name in [*insertions(text), REPLACE_ALL]:
            ours = min(times[name] for times, _ in rounds)
            peer = min(times[name] for _, times in rounds)
            target = REPLACE_ALL_TARGET if name == REPLACE_ALL else KEY_TARGET
            add_ratio(score, workload, name, "ms", ours, peer, target)
    yield score
