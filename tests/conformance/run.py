#!/usr/bin/env python3
"""Measures mlir-analyzer against upstream MLIR. Exits with 1 if a score is below its target, or if none was taken."""

import argparse
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from corpus import PARTS, Corpus, MissingInputError
from score import Score, Setup, Skip
from suites import (
    buffers,
    dims,
    downstream,
    editing,
    edits,
    executing,
    exports,
    faults,
    fixtures,
    lit,
    logs,
    projects,
    reading,
    rewriting,
    rough,
    scenarios,
    speed,
)
from tools import REPOSITORY, Product

RELEASE_BUILD = REPOSITORY / "target/release/mlir-analyzer"

Suite = Callable[[Setup], Iterable[Score | Skip]]

ACCURACY_SUITES: dict[str, Suite] = {
    "fixtures": fixtures.fixtures,
    "editor": scenarios.editor,
    "rough": rough.rough,
    "faults": faults.faults,
    "accept": reading.accept,
    "foreign": reading.foreign,
    "model": reading.model,
    "model-rest": reading.model_rest,
    "reject": reading.reject,
    "hlo": reading.hlo,
    "reference": rewriting.reference,
    "folds": rewriting.folds,
    "layerwise": rewriting.layerwise,
    "canonicalize": rewriting.canonicalize,
    "actions": editing.actions,
    "typing": editing.typing,
    "dims": dims.dims,
    "dealloc": buffers.dealloc,
    "execute": executing.execute,
    "interpret": executing.interpret,
    "evaluate": exports.evaluate,
    "ranges": executing.ranges,
    "exports": exports.exports,
    "downstream": downstream.downstream,
    "projects": projects.projects,
    "newer": downstream.newer,
    "with-compiler": downstream.with_compiler,
    "lit": lit.lit,
    "logs": logs.logs,
}
# Their scores depend on the machine and its load.
TIMED_SUITES: dict[str, Suite] = {"speed": speed.speed, "edits": edits.edits}
SUITES = ACCURACY_SUITES | TIMED_SUITES


def existing_folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text).resolve()


def corpus_folder(text: str) -> Path:
    root = existing_folder(text)
    if not any((root / name).is_dir() for name in PARTS):
        raise argparse.ArgumentTypeError(f"{text} is no corpus: it has none of the folders {', '.join(PARTS)}")
    return root


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"by default: {', '.join(ACCURACY_SUITES)}")
    parser.add_argument("--product", type=Path, default=RELEASE_BUILD, help="the binary to measure")
    parser.add_argument("--corpus", type=corpus_folder, help="an llvm-project checkout, or see docs/conformance.md")
    parser.add_argument("--reference", type=existing_folder, help="the FileCheck tests of the suite `reference`")
    parser.add_argument("--only", type=re.compile, help="a regex that picks files, scenarios, workloads or ops")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the random cases")
    parser.add_argument("--count", type=int, help="how many random cases to generate")
    parser.add_argument("--show", type=int, default=5, help="how many misses to list per score")
    parser.add_argument("--save", type=Path, help="a folder that receives every missed input")
    parser.add_argument("--no-skips", action="store_true", help="fail if a suite lacks its input")
    options = parser.parse_args()

    for name in options.suites:
        if name not in SUITES:
            parser.error(f"there is no suite `{name}`; the suites are {', '.join(SUITES)}")
    needs_product = options.suites != ["fixtures"]
    if needs_product and not options.product.is_file():
        parser.error(f"there is no product at {options.product}; run `cargo build --release`")
    return options


def outcomes_of(suite: Suite, setup: Setup) -> Iterator[Score | Skip]:
    try:
        yield from suite(setup)
    except MissingInputError as error:
        yield Skip(str(error))


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def save_misses(score: Score, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for miss in score.misses:
        stem = re.sub(r"\W+", "-", miss.name)[:150]
        (folder / f"{stem}.mlir").write_text(f"{miss.text}\n// {on_one_line(miss.why)}\n", encoding="utf-8")


def main() -> int:
    options = parse_arguments()
    setup = Setup(
        product=Product(str(options.product.resolve())),
        corpus=Corpus(options.corpus),
        reference=options.reference,
        only=options.only,
        seed=options.seed,
        count=options.count,
    )

    met = short = skipped = 0
    for name in options.suites or ACCURACY_SUITES:
        for outcome in outcomes_of(SUITES[name], setup):
            if isinstance(outcome, Skip):
                skipped += 1
                print(f"SKIP  {name}: {outcome.reason}", flush=True)
                continue

            met += outcome.is_met
            short += not outcome.is_met
            print(f"{'ok   ' if outcome.is_met else 'SHORT'} {name}: {outcome}", flush=True)
            for miss in outcome.misses[: options.show]:
                print(f"    {miss.name}: {on_one_line(miss.why)[:300]}")
            if options.save:
                save_misses(outcome, options.save)

    print(f"{met} met, {short} short, {skipped} skipped")
    has_failed = short > 0 or met == 0 or (options.no_skips and skipped > 0)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
