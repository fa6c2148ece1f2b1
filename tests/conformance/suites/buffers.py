"""Are placed deallocations right? Random programs run, for all 16 branch choices, on a checking heap."""

import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from generators import buffer_programs
from oracles import runner_command, upstream
from score import Score, Setup
from tools import Result, complaints_in, first_message, outputs_of, parallel, run

LOWERING = """
    --bufferization-lower-deallocations --convert-bufferization-to-memref --expand-strided-metadata --lower-affine
    --convert-scf-to-cf --finalize-memref-to-llvm=use-generic-functions --convert-arith-to-llvm --convert-index-to-llvm
    --convert-cf-to-llvm --convert-func-to-llvm --convert-ub-to-llvm --reconcile-unrealized-casts
""".split()


def execute(texts: list[str], heap: Path) -> list[str]:
    """Each program's checksum and heap report."""
    command = runner_command(heap)

    def report(lowered: Result) -> str:
        if lowered.text is None:
            return f"invalid: {lowered.message}"
        return " ".join(run(command, lowered.text).output.split())

    return parallel(report, upstream(texts, *LOWERING))


def dealloc(setup: Setup) -> Iterator[Score]:
    rng = random.Random(setup.seed)
    quiet = Score("correct programs without a buffer warning", 100)

    with tempfile.TemporaryDirectory() as folder:
        heap = Path(folder, "heap.so")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", heap, Path(__file__).with_name("heap.c")], check=True)

        for level in buffer_programs.LEVELS:
            # Generated in any case, so that a level has the same programs whatever else is selected.
            texts = [buffer_programs.program(rng, level) for _ in range(setup.count or 200)]
            if not setup.selects(level):
                continue

            placed = outputs_of(setup.product.opt(texts, "--buffer-deallocation"))
            runs = zip(execute(texts, heap), execute(placed, heap), setup.product.check(placed))

            score = Score(f"{level}: same result, nothing leaked or freed twice", 100)
            for index, (before, after, diagnostics) in enumerate(runs):
                wanted = f"{before.split()[0]} leaks=0 bad_frees=0 late_writes=0 "
                is_right = after.startswith(wanted)
                score.expect(f"{level} {index}", texts[index], is_right, f"want {wanted}/ got {after}")
                if is_right:
                    quiet.add(f"{level} {index}", placed[index], first_message(complaints_in(diagnostics)))
            yield score

    yield quiet
