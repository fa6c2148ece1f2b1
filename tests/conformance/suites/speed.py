"""Latency and memory beside `mlir-lsp-server-22`, on the same files in the same run.

Each timed keystroke adds or removes a type error, and counts only once the diagnostics show it.
"""

import random
import re
import time
from collections.abc import Callable, Iterator
from statistics import median

from client import Client, Document
from generators import large_files
from score import Score, Setup

PEER = "mlir-lsp-server-22"
MEASURES = (("open", "ms"), ("keystroke", "ms"), ("hover after keystroke", "ms"), ("peak memory", "MB"))

# The text, and how many times better than the peer each of MEASURES has to be.
WORKLOADS: dict[str, tuple[Callable[[random.Random], str], tuple[float, ...]]] = {
    "test file, 500 lines": (lambda _: large_files.small_functions(10), (3, 8, 8, 5)),
    "2,000 functions, 100k lines": (lambda _: large_files.small_functions(2000), (3, 300, 300, 3)),
    "one function, 100k lines": (lambda _: large_files.one_function(), (2.5, 300, 150, 3)),
    "50 MB of weights": (large_files.weights, (4, 300, 300, 4)),
}


def milliseconds_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def time_change(document: Document, change: bytes) -> float:
    """From sending the change to its diagnostics."""
    start = time.perf_counter()
    document.client.write(change)
    document.diagnostics()
    return milliseconds_since(start)


def time_breaking(document: Document, spot: int) -> float:
    """Turns the `i32` that ends at `spot` into `i33`."""
    elapsed = time_change(document, document.change(spot, spot + 1, "3"))
    if not document.errors():
        raise ValueError("the diagnostics do not follow the edit")
    return elapsed


def time_mending_and_hover(document: Document, spot: int) -> float:
    place = {"line": document.text.count("\n", 0, spot), "character": 3}
    change = document.change(spot, spot + 1, "2")

    start = time.perf_counter()
    document.client.write(change)
    hover = document.ask("textDocument/hover", position=place)
    elapsed = milliseconds_since(start)

    if not hover:
        raise ValueError("no hover")
    if document.errors():
        raise ValueError("the diagnostics do not follow the edit")
    return elapsed


def measure(server: str, text: str) -> list[float]:
    """One figure for each of MEASURES."""
    with Client([server], patience=120) as client:
        document = Document(client, "speed", text)
        start = time.perf_counter()
        errors = document.open().errors()
        opening = milliseconds_since(start)
        if errors:
            raise ValueError(f"an error in a valid file: {errors[0]['message']}")

        spots = [match.end() for match in re.finditer(r"arith\.addi [^:]*: i3", text)]
        keystrokes = []
        hovers = []
        for spot in spots[len(spots) // 8 :: len(spots) // 5][:5]:
            keystrokes.append(time_breaking(document, spot))
            hovers.append(time_mending_and_hover(document, spot))
        return [opening, median(keystrokes), median(hovers), client.peak_megabytes()]


def add_ratio(score: Score, workload: str, name: str, unit: str, ours: float, peer: float, target: float) -> None:
    ratio = peer / ours
    print(f"    {name:28} {ours:9.2f} {unit}   peer {peer:9.2f} {unit}   {ratio:7.1f}x (target {target:g}x)")
    score.expect(f"{workload}: {name}", "", ratio >= target, f"{ratio:.1f}x, target {target:g}x")


def speed(setup: Setup) -> Iterator[Score]:
    score = Score("ratios at or above their target", 100)
    for workload in filter(setup.selects, WORKLOADS):
        generate, targets = WORKLOADS[workload]
        text = generate(random.Random(setup.seed))
        try:
            rounds = [(measure(setup.product.binary, text), measure(PEER, text)) for _ in range(setup.count or 5)]
        except (ValueError, OSError, RuntimeError) as error:
            score.add(workload, "", repr(error))
            continue

        print(f"  {workload} ({len(text) / 1e6:.2f} MB)")
        for index, (name, unit) in enumerate(MEASURES):
            ours = median(figures[index] for figures, _ in rounds)
            peer = median(figures[index] for _, figures in rounds)
            add_ratio(score, workload, name, unit, ours, peer, targets[index])
    yield score
