"""Does the product work inside a real project's tree, from that project's own TableGen files?"""

import random
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import corpus
from corpus import CORE, Case, texts_of
from oracles import valid
from score import Score, Setup
from suites.downstream import COMPILERS, compiler_of
from tools import errors_in, first_message, parallel, run

CONFIG = "mlir-analyzer.toml"
OP_LINE = re.compile(r'(?m)^\s*(?:%[^=\n]*= )?"?(?P<dialect>[a-z_]\w*)\.[\w.]+(?P<rest>.*)')
USE = re.compile(r"%\w+\b(?![#:.$-]| =)")


def misspelt(text: str, rng: random.Random) -> str | None:
    """Changes one use of an op's result, in an op that is not upstream's."""
    ends = []
    for line in OP_LINE.finditer(text):
        if line["dialect"] in CORE:
            continue
        for use in USE.finditer(line["rest"]):
            if re.search(rf"(?m)^\s*{use[0]} = ", text[: line.start()]):
                ends.append(line.start("rest") + use.end())

    if not ends:
        return None
    end = rng.choice(ends)
    return text[:end] + "_misspelt" + text[end:]


def first_errors(setup: Setup, folder: Path, cases: list[Case]) -> list[str | None]:
    folder.mkdir()
    checked = setup.product.check_in(folder, texts_of(cases), timeout=600) if cases else []
    if checked is None:
        raise RuntimeError(f"`check` failed in {folder}")
    return [first_message(errors_in(diagnostics)) for diagnostics in checked]


def scores_in(setup: Setup, root: Path, cases: list[Case], rng: random.Random) -> Iterator[Score]:
    accepted = Score(f"{root.name}: valid chunks without an error", 99)
    changed = []
    for case, error in zip(cases, first_errors(setup, root / "valid", cases)):
        accepted.add(case.name, case.text, error)
        if error is None and (text := misspelt(case.text, rng)):
            changed.append(Case(case.name, text))
    yield accepted

    read = Score(f"{root.name}: chunks with every op read", 80)
    command = [setup.product.binary, "opt", "--mlir-print-op-generic"]
    runs = parallel(lambda index: run([*command, f"{root}/valid/{index}.mlir"]), range(len(cases)))
    for case, ran in zip(cases, runs):
        read.expect(case.name, case.text, ran.status == 0, ran.errors)
    yield read

    caught = Score(f"{root.name}: misspelt operands caught", 95)
    for case, error in zip(changed, first_errors(setup, root / "misspelt", changed)):
        caught.expect(case.name, case.text, error is not None, "no error")
    yield caught


def projects(setup: Setup) -> Iterator[Score]:
    rng = random.Random(setup.seed)
    set_up = Score("projects that `init` sets up", 100)

    for source in sorted(setup.corpus.folder("projects").iterdir()):
        name = source.name
        if not setup.selects(name):
            continue

        cases = [case for case in corpus.cases_in(setup.corpus.folder(f"downstream/{name}")) if not case.expects_error]
        if name in COMPILERS:
            cases = valid(cases, compiler_of(name))

        with tempfile.TemporaryDirectory() as temporary:
            root = Path(temporary, name)
            shutil.copytree(source, root, ignore=shutil.ignore_patterns(CONFIG), copy_function=shutil.copyfile)
            root.chmod(0o755)

            is_set_up = run([setup.product.binary, "init"], folder=root).status == 0 and (root / CONFIG).exists()
            set_up.expect(name, "", is_set_up, "no configuration, so the other scores use the corpus's")
            if not is_set_up:
                shutil.copyfile(source / CONFIG, root / CONFIG)
            yield from scores_in(setup, root, cases, rng)

    yield set_up
