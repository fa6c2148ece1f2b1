"""Does a program still compute the same after the product has rewritten it?"""

import random
from collections.abc import Iterator

from generators import whole_programs
from oracles import runner_command, upstream
from score import Score, Setup
from tools import outputs_of, parallel, run

# Without `--arith-expand`, whose `minimumf` and `maximumf` ignore the sign of a zero.
LOWERING = """
    --lower-affine --one-shot-bufferize=copy-before-write --convert-linalg-to-loops --convert-vector-to-scf=full-unroll
    --expand-strided-metadata --lower-affine --convert-scf-to-cf --convert-vector-to-llvm
    --finalize-memref-to-llvm --convert-arith-to-llvm --convert-index-to-llvm --convert-cf-to-llvm
    --convert-func-to-llvm --convert-ub-to-llvm --reconcile-unrealized-casts
""".split()
PASSES = "--canonicalize --cse --refine-shapes --lhlo-copy-removal --buffer-hoisting --buffer-deallocation".split()


def checksums(texts: list[str]) -> list[str | None]:
    """What `@main` returns under `mlir-runner`; None where upstream cannot lower or run it."""
    command = runner_command()

    def checksum(lowered: str) -> str | None:
        ran = run(command, lowered, timeout=20)
        return ran.output.strip() if ran.status == 0 else None

    return parallel(checksum, outputs_of(upstream(texts, *LOWERING)))


def runnable(setup: Setup, family: str) -> dict[str, str]:
    """The family's programs that upstream can run, each with its checksum."""
    rng = random.Random(f"{setup.seed} {family}")
    texts = [whole_programs.program(rng, family) for _ in range(setup.count or 60)]
    return {text: checksum for text, checksum in zip(texts, checksums(texts)) if checksum}


def execute(setup: Setup) -> Iterator[Score]:
    for family in filter(setup.selects, whole_programs.FAMILIES):
        wanted = runnable(setup, family)
        rewritten = setup.product.opt(list(wanted), *PASSES)

        score = Score(f"{family}: same result after every pass", 100)
        for index, (text, ours, got) in enumerate(zip(wanted, rewritten, checksums(outputs_of(rewritten)))):
            difference = f"want {wanted[text]}, got {got} {ours.message}"
            score.expect(f"{family} {index}", text, got == wanted[text], difference)
        yield score


def interpret(setup: Setup) -> Iterator[Score]:
    """`run` prints what `mlir-runner` computes."""
    for family in filter(setup.selects, whole_programs.FAMILIES):
        wanted = runnable(setup, family)
        runs = parallel(lambda text: run([setup.product.binary, "run", "-"], text, timeout=20), wanted)

        score = Score(f"{family}: the runner's result", 100)
        for index, (text, ran) in enumerate(zip(wanted, runs)):
            is_same = ran.output.split() == [wanted[text], ":", "i32"]
            difference = f"want {wanted[text]} : i32, got {ran.output} {ran.errors}"
            score.expect(f"{family} {index}", text, is_same, difference)
        yield score


def ranges(setup: Setup) -> list[Score]:
    """Integer ranges decide at least the comparisons that upstream's do, and never wrongly."""
    passes = ("--int-range-optimizations", "--canonicalize")
    sound = Score("same result after the pass", 100)
    strong = Score("no more comparisons left than upstream leaves", 97)

    for family in ("scalars", "control flow", "memory"):
        wanted = runnable(setup, family)
        ours = outputs_of(setup.product.opt(list(wanted), *passes))
        theirs = upstream(list(wanted), *passes)

        for index, (text, got) in enumerate(zip(wanted, checksums(ours))):
            name = f"{family} {index}"
            sound.expect(name, text, got == wanted[text], f"want {wanted[text]}, got {got}")

            left = ours[index].count("arith.cmpi")
            allowed = (theirs[index].text or text).count("arith.cmpi")
            strong.expect(name, text, bool(got) and left <= allowed, f"{left} left, upstream {allowed}")
    return [sound, strong]
