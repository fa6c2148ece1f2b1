"""Does the product read, run and repair FileCheck tests? The real `mlir-opt` and `FileCheck` judge."""

import os
import random
import re
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path

import corpus
from client import Client, Document, position
from score import Score, Setup
from tools import complaints_in, filecheck, locate, run

RUN = re.compile(r"^// RUN: mlir-opt (?P<arguments>[^|\\\n]*)\| *FileCheck %s *$", re.MULTILINE)
CHECK = re.compile(r"^[ \t]*//[ \t]*CHECK(?P<kind>-[A-Z]+(-\d+)?)?(?P<literal>\{LITERAL\})?:.*\n", re.MULTILINE)
CAPTURE_USE = re.compile(r"\[\[([A-Za-z_]\w*)\]\]")


@dataclass(frozen=True)
class Test:
    name: str
    text: str
    output: str


@dataclass(frozen=True)
class Tested:
    """What the product's `test` command did."""

    status: int
    messages: str
    text_afterwards: str


def passes(text: str, output: str) -> bool:
    return filecheck(text, output) is None


def passing_tests(setup: Setup) -> list[Test]:
    folder = setup.corpus.folder("upstream")
    paths = corpus.files_in(folder)

    tests: list[Test] = []
    for path in random.Random(setup.seed).sample(paths, len(paths)):
        text = corpus.read(path)
        command = RUN.search(text)
        if not command or text.count("RUN:") > 1 or len(text) >= 20_000 or not setup.selects(str(path)):
            continue

        ran = run(["mlir-opt", *(word.replace("%s", str(path)) for word in shlex.split(command["arguments"]))])
        if ran.status == 0 and passes(text, ran.output):
            tests.append(Test(str(path.relative_to(folder.parent)), text, ran.output))
        if len(tests) == (setup.count or 80):
            break
    return tests


def tested(setup: Setup, text: str, *flags: str) -> Tested:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.mlir")
        path.write_text(text, encoding="utf-8")
        ran = run([setup.product.binary, "test", *flags, str(path)])
        return Tested(ran.status, ran.output + ran.errors, corpus.read(path))


def comment_lines_with_warnings(setup: Setup, text: str) -> list[int]:
    lines = text.split("\n")
    numbers = [found["line"] for found in complaints_in(setup.product.check([text])[0])]
    return [number for number in numbers if lines[number - 1].lstrip().startswith("//")]


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def update_fault(setup: Setup, test: Test, rng: random.Random) -> str | None:
    outcome = tested(setup, CHECK.sub("", test.text), "--update")
    updated = outcome.text_afterwards
    if corpus.without_comments(updated).split() != corpus.without_comments(test.text).split():
        return "the IR changed"
    if not passes(updated, test.output):
        return f"FileCheck fails: {outcome.messages}"
    if not passes(updated, re.sub(r"%(arg)?(\d+)\b", r"%\g<1>9\2", test.output)):
        return "the checks depend on the numbers of values"

    ops = list(re.finditer(r"(?<== )[a-z_]+\.[a-z_]+", test.output))
    if ops:
        op = rng.choice(ops)
        if passes(updated, test.output[: op.start()] + "other.op" + test.output[op.end() :]):
            return f"the checks miss a change of {op[0]}"
    return None


def add_broken_check(setup: Setup, score: Score, test: Test, check: re.Match[str]) -> None:
    end = check.end() - 1
    broken = test.text[:end] + " never_printed" + test.text[end:]
    line = line_at(test.text, end)

    outcome = tested(setup, broken)
    fails_there = outcome.status == 1 and f":{line}:" in outcome.messages
    score.expect(test.name, broken, fails_there, f"exit {outcome.status}, want line {line}")


def add_undefined_capture(setup: Setup, score: Score, test: Test, use: re.Match[str]) -> None:
    broken = test.text[: use.start(1)] + "NEVER_" + test.text[use.start(1) :]
    line = line_at(test.text, use.start(1))
    score.expect(test.name, broken, line in comment_lines_with_warnings(setup, broken), f"nothing on line {line}")


def add_jump(client: Client, score: Score, test: Test, use: re.Match[str]) -> None:
    document = Document(client, f"test{score.total}", test.text).open()
    line = line_at(test.text, test.text.rfind(f"[[{use[1]}:", 0, use.start(1)))
    leads_there = line - 1 in document.definition_lines(position(test.text, use.start(1)))
    score.expect(test.name, test.text, leads_there, f"{use[1]}: want line {line}")


def lit(setup: Setup) -> list[Score]:
    # RUN lines name the tools without their version.
    os.environ["PATH"] = f"{locate('mlir-opt-22').parent}{os.pathsep}{os.environ['PATH']}"
    rng = random.Random(setup.seed)

    quiet = Score("passing tests without a warning in their comments", 98)
    flagged = Score("undefined captures flagged", 100)
    jumps = Score("captures that lead to their definition", 100)
    passing = Score("passing tests pass", 100)
    failing = Score("broken checks fail on their line", 100)
    updated = Score("regenerated checks hold and can fail", 97)

    with Client([setup.product.binary]) as client:
        for test in passing_tests(setup):
            warned_lines = comment_lines_with_warnings(setup, test.text)
            quiet.expect(test.name, test.text, not warned_lines, f"lines {warned_lines}")
            outcome = tested(setup, test.text)
            passing.expect(test.name, test.text, outcome.status == 0, outcome.messages)
            updated.add(test.name, test.text, update_fault(setup, test, rng))

            checks = [
                check
                for check in CHECK.finditer(test.text)
                if check["kind"] in (None, "-NEXT") and not check["literal"]
            ]
            if checks:
                add_broken_check(setup, failing, test, rng.choice(checks))

            uses = [use for check in checks for use in CAPTURE_USE.finditer(test.text, check.start(), check.end())]
            if uses:
                use = rng.choice(uses)
                add_undefined_capture(setup, flagged, test, use)
                add_jump(client, jumps, test, use)

    return [quiet, flagged, jumps, passing, failing, updated]
