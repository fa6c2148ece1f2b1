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


def faults(setup: Setup) -> Iterator[Score]:
    score = Score("mended faults that stay mended", 100)
    for path in corpus.files_in(FAULTS):
        name = str(path.relative_to(FAULTS))
        if setup.selects(name):
            text = corpus.read(path)
            score.add(name, text, filecheck(text, transcript(setup, path, text)))
    yield score
