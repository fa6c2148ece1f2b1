"""Is what compilers print, pass logs above all, read without an error and left alone by the formatter?"""

import random
import re
from collections.abc import Iterator

from corpus import CORE, Case, texts_of, within
from oracles import upstream, valid
from score import Score, Setup
from suites.reading import no_false_errors
from tools import parallel, run

PIPELINE = (
    "--pass-pipeline=builtin.module("
    "func.func(canonicalize,cse,convert-linalg-to-loops),symbol-dce,func.func(lower-affine,canonicalize))"
)
# Each comes on top of `--mlir-print-ir-after-all`.
VARIANTS = {
    "after all": [],
    "before and after, with locations": ["--mlir-print-ir-before-all", "--mlir-print-debuginfo"],
    "module scope": ["--mlir-print-ir-module-scope"],
    "generic and elided": ["--mlir-print-op-generic", "--mlir-elide-elementsattrs-if-larger=2"],
    "with timing and statistics": ["--mlir-timing", "--mlir-pass-statistics"],
}


def log_of(case: Case, variant: str) -> Case | None:
    command = ["mlir-opt-22", "--allow-unregistered-dialect", "--mlir-disable-threading", "-o", "/dev/null"]
    ran = run([*command, PIPELINE, "--mlir-print-ir-after-all", *VARIANTS[variant]], case.text)
    return Case(f"{case.name} {variant}", ran.errors) if ran.status == 0 else None


def refers_to_symbols(case: Case) -> bool:
    return case.text.count("@") > case.text.count("func.func @") > 0


def without_stray_spaces(printed: str) -> str:
    """The printer leaves some doubled and trailing spaces, which a formatter may drop."""
    return "".join(re.sub(r"(?<=\S)  +", " ", line.rstrip()) + "\n" for line in printed.strip().splitlines())


def logs(setup: Setup) -> Iterator[Score]:
    rng = random.Random(setup.seed)
    count = setup.count or 100
    accepted = valid(setup.cases("upstream"))

    with_symbols = list(filter(refers_to_symbols, within(accepted, CORE)))
    jobs = [(case, rng.choice(list(VARIANTS))) for case in rng.choices(with_symbols, k=count)]
    pass_logs = [log for log in parallel(lambda job: log_of(*job), jobs) if log]
    yield no_false_errors(setup, Score("pass logs without an error", 100), pass_logs)

    picked = rng.sample(accepted, min(len(accepted), 5 * count))
    unchanged = Score("upstream's printed IR that `fmt` leaves as it is", 99.5)
    for case, printed in zip(picked, upstream(texts_of(picked))):
        text = without_stray_spaces(printed.text or "")
        ran = run([setup.product.binary, "fmt", "--check", "-"], text)
        changed_lines = [line for line in ran.output.splitlines()[2:] if line.startswith(("+", "-"))]
        unchanged.expect(case.name, text, ran.status == 0, " ".join(changed_lines))
    yield unchanged
