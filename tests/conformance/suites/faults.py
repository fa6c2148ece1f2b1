"""Are the inputs under `faults/`, which the product has got wrong, judged rightly?

Each file gives the product's arguments after `// ARGS:`, and CHECK lines for its messages, output and exit status.
"""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import corpus
from score import Score, Setup
from tools import CONFORMANCE, filecheck

FAULTS = CONFORMANCE / "faults"
# The starts of the names of those that are not mended yet.
OPEN_FAULTS = ("log-with-messages",)


def transcript(setup: Setup, path: Path, text: str) -> str:
    arguments = re.findall(r"^// ARGS: (.*)", text)[0].split()
    without_checks = re.sub(r"(?m)^// CHECK.*\n", "", text)
    done = subprocess.run(
        [setup.product.binary, *arguments, "-"],
        input=without_checks,
        cwd=path.parent,
        encoding="utf-8",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return f"{done.stdout}\nexit {done.returncode}\n"


def judged(setup: Setup, score: Score, are_open: bool) -> Score:
    for path in corpus.files_in(FAULTS):
        name = str(path.relative_to(FAULTS))
        if setup.selects(name) and name.startswith(OPEN_FAULTS) == are_open:
            text = corpus.read(path)
            score.add(name, text, filecheck(text, transcript(setup, path, text)))
    return score


def faults(setup: Setup) -> Iterator[Score]:
    yield judged(setup, Score("mended faults that stay mended", 100), are_open=False)


def open_faults(setup: Setup) -> Iterator[Score]:
    yield judged(setup, Score("open faults that are mended", 100), are_open=True)
