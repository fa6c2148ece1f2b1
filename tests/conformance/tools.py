"""Runs programs, the product among them."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypedDict, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

CONFORMANCE = Path(__file__).resolve().parent
REPOSITORY = CONFORMANCE.parents[1]
BATCH_SIZE = 128


class Ran(NamedTuple):
    status: int
    output: str
    errors: str


@dataclass(frozen=True)
class Result:
    """What a tool made of one input: its output, or its first error. An error outside the text is on line 0."""

    text: str | None
    line: int | None = None
    message: str = ""

    @property
    def ok(self) -> bool:
        return self.text is not None

    @property
    def crashed(self) -> bool:
        return self.text is None and self.line is None

    @property
    def blames_unknown_op(self) -> bool:
        """Such an op may be newer or older than our table, so the product only has to warn."""
        return "unknown" in self.message or "unregistered" in self.message


class Diagnostic(TypedDict):
    """A line of `check --format json`."""

    file: str
    line: int
    severity: str
    message: str


def outputs_of(results: Iterable[Result]) -> list[str]:
    """A failure gives text that no tool accepts, so that it stays a failure in the next step."""
    return [result.text or "?" for result in results]


def errors_in(diagnostics: list[Diagnostic] | None) -> list[Diagnostic]:
    return [found for found in diagnostics or [] if found["severity"] == "error"]


def complaints_in(diagnostics: list[Diagnostic] | None) -> list[Diagnostic]:
    return [found for found in diagnostics or [] if found["severity"] in ("error", "warning")]


def first_message(diagnostics: list[Diagnostic]) -> str | None:
    return next((f"line {found['line']}: {found['message']}" for found in diagnostics), None)


def locate(program: str) -> Path:
    """Where the program really is, behind any link."""
    path = shutil.which(program)
    if path is None:
        sys.exit(f"this suite needs {program}: see docs/conformance.md")
    return Path(path).resolve()


def run(command: list[str], stdin: str = "", timeout: int = 120, folder: Path | None = None) -> Ran:
    locate(command[0])
    try:
        done = subprocess.run(
            command, input=stdin, cwd=folder, capture_output=True, timeout=timeout, encoding="utf-8", errors="replace"
        )
    except subprocess.TimeoutExpired:
        return Ran(-1, "", f"no answer in {timeout} s")
    return Ran(done.returncode, done.stdout, done.stderr)


def filecheck(checks: str, output: str) -> str | None:
    """FileCheck's complaint, if the output does not pass the CHECK lines."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(checks)
        file.flush()
        ran = run(["FileCheck-22", "--dump-input=never", file.name], output)
    return ran.errors if ran.status else None


def parallel(function: Callable[[Item], Answer], items: Iterable[Item]) -> list[Answer]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def in_batches(attempt: Callable[[list[str]], list[Answer] | None], texts: list[str], crash: Answer) -> list[Answer]:
    """Runs `attempt` on batches, halving any batch that crashes it until the culprit stands alone."""

    def isolate(batch: list[str]) -> list[Answer]:
        answers = attempt(batch)
        if answers is not None:
            return answers
        if len(batch) == 1:
            return [crash]

        half = len(batch) // 2
        return isolate(batch[:half]) + isolate(batch[half:])

    batches = [texts[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE)]
    return [answer for answers in parallel(isolate, batches) for answer in answers]


@dataclass(frozen=True)
class Product:
    binary: str

    def opt(self, texts: list[str], *flags: str) -> list[Result]:
        def opt_one(text: str) -> Result:
            ran = run([self.binary, "opt", *flags, "-"], text, timeout=20)
            if ran.status == 0:
                return Result(ran.output)
            return Result(None, 0 if ran.status == 1 else None, ran.errors.strip()[:300])

        return parallel(opt_one, texts)

    def check(self, texts: list[str]) -> list[list[Diagnostic] | None]:
        """The diagnostics of each text; None where the product crashed or hung."""

        def attempt(batch: list[str]) -> list[list[Diagnostic] | None] | None:
            with tempfile.TemporaryDirectory() as folder:
                found = self.check_in(Path(folder), batch, timeout=60)
            return None if found is None else list(found)

        return in_batches(attempt, texts, None)

    def check_in(self, folder: Path, texts: list[str], timeout: int) -> list[list[Diagnostic]] | None:
        """Saves the texts as `0.mlir` and so on, and checks them in one run; None if that crashed or hung."""
        paths = [folder / f"{index}.mlir" for index in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text, encoding="utf-8")

        ran = run([self.binary, "check", "--format", "json", *map(str, paths)], timeout=timeout)
        if ran.status not in (0, 1):
            return None

        diagnostics: list[list[Diagnostic]] = [[] for _ in texts]
        for found in map(json.loads, filter(None, ran.output.split("\n"))):
            diagnostics[int(Path(found["file"]).stem)].append(found)
        return diagnostics
