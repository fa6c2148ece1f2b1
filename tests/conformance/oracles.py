"""The tools whose verdict is the truth: `mlir-opt` 22, and jaxlib for StableHLO. Their answers are cached."""

import hashlib
import json
import os
import re
import sqlite3
import sys
from bisect import bisect_right
from collections.abc import Callable
from contextlib import closing
from dataclasses import astuple
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Protocol

from corpus import Case, texts_of
from tools import CONFORMANCE, Result, in_batches, locate, run

MARKER = "// -----\n"
GENERIC = ("--mlir-print-op-generic", "--mlir-print-local-scope")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mlir-analyzer-conformance.sqlite"


class Oracle(Protocol):
    def __call__(self, texts: list[str], *flags: str) -> list[Result]: ...


def cached(question: str, attempt: Callable[[list[str]], list[Result] | None], texts: list[str]) -> list[Result]:
    """`question` names the tool, its version and its flags."""
    keys = [hashlib.sha1((question + text).encode()).hexdigest() for text in texts]
    CACHE.parent.mkdir(parents=True, exist_ok=True)

    with closing(sqlite3.connect(CACHE, timeout=60)) as database, database:
        database.execute("create table if not exists results (key text primary key, value text)")
        results = {}
        for key in keys:
            for (value,) in database.execute("select value from results where key = ?", (key,)):
                results[key] = Result(*json.loads(value))

        unanswered = {key: text for key, text in zip(keys, texts) if key not in results}
        answers = in_batches(attempt, list(unanswered.values()), Result(None, None, "crashed"))
        for key, answer in zip(unanswered, answers):
            results[key] = answer
            database.execute("insert or replace into results values (?, ?)", (key, json.dumps(astuple(answer))))

    return [results[key] for key in keys]


@cache
def version_of(tool: str) -> str:
    return run([tool, "--version"]).output


def first_errors(chunks: list[str], messages: str) -> dict[int, Result]:
    """By the index of its chunk, the first error that a run on the joined chunks has printed."""
    first_lines = [1]
    for chunk in chunks:
        first_lines.append(first_lines[-1] + chunk.count("\n") + 1)

    errors: dict[int, Result] = {}
    for line, message in re.findall(r"^<stdin>:(\d+):\d+: error: (.*)", messages, re.MULTILINE):
        index = bisect_right(first_lines, int(line)) - 1
        errors.setdefault(index, Result(None, int(line) - first_lines[index] + 1, message))
    return errors


def upstream(texts: list[str], *flags: str, tool: str = "mlir-opt-22") -> list[Result]:
    """Upstream MLIR's result for each text."""
    command = [tool, "--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading", *flags]

    def attempt(batch: list[str]) -> list[Result] | None:
        chunks = [text + "\n" for text in batch]
        ran = run(command, MARKER.join(chunks))
        outputs = ran.output.split(MARKER)
        if ran.status not in (0, 1) or len(outputs) != len(chunks):
            return None

        errors = first_errors(chunks, ran.errors)
        unplaced = Result(None, 0, "rejected at a location outside the text")
        return [Result(text) if text.strip() else errors.get(index, unplaced) for index, text in enumerate(outputs)]

    return cached(version_of(tool) + " ".join(command), attempt, texts)


def jaxlib_version() -> str:
    try:
        return metadata.version("jaxlib")
    except metadata.PackageNotFoundError:
        sys.exit("this suite needs JAX: see docs/conformance.md")


def stablehlo(texts: list[str], *flags: str) -> list[Result]:
    """The verdict of jaxlib's StableHLO, CHLO and MHLO on each text."""
    command = [sys.executable, str(CONFORMANCE / "jax_scripts/verify.py"), *flags]

    def attempt(batch: list[str]) -> list[Result] | None:
        ran = run(command, json.dumps(batch))
        if "ModuleNotFoundError" in ran.errors:
            sys.exit(f"this suite needs JAX: {ran.errors[-300:]}")
        return [Result(*row) for row in json.loads(ran.output)] if ran.status == 0 else None

    return cached(f"jaxlib {jaxlib_version()} {' '.join(flags)}", attempt, texts)


def valid(cases: list[Case], oracle: Oracle = upstream) -> list[Case]:
    return [case for case, result in zip(cases, oracle(texts_of(cases))) if result.ok]


def runner_command(*libraries: Path) -> list[str]:
    """Runs the `@main` of a lowered program, and prints the `i32` that it returns."""
    runner = locate("mlir-runner-22")
    support = runner.parents[1] / "lib/libmlir_c_runner_utils.so"
    return [str(runner), "--entry-point-result=i32", f"--shared-libs={','.join(map(str, [*libraries, support]))}"]
