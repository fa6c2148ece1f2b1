"""Does upstream agree with the fixtures of `cargo test`? `tests/fixtures/main.rs` describes their format.

A chunk that differs on purpose says why, in a comment `// upstream differs: REASON`. Such a comment on a chunk that
agrees is a fault too.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import corpus
import fingerprint
from oracles import stablehlo, upstream
from score import Score, Setup, Skip
from suites.rewriting import upstream_end
from tools import REPOSITORY, Result

# With `on @name` before the colon, it excuses only the rewriting of that function.
DIFFERENCE = re.compile(r"// upstream differs(?: on (@[\w$.]+))?: \S")
WHOLE_CHUNK = ""

ERROR_MARK = re.compile(r"//[ ^]*error: ")
# Upstream's own notation. Its pattern tells it from prose.
EXPECTED_ERROR = re.compile(r"//.*expected-error.*\{\{")

# The passes of upstream that must lead from a fixture and from its recorded result to the same end.
COUNTERPARTS = {
    "fold": ("--canonicalize",),
    "canonicalize": ("--canonicalize",),
    "cse": ("--cse",),
    "tosa-layerwise-constant-fold": ("--tosa-layerwise-constant-fold", "--canonicalize"),
    "resolve-shaped-type-result-dims": ("--resolve-shaped-type-result-dims", "--canonicalize"),
}

# What upstream objects to, by the function or for the whole chunk.
Objections = dict[str, str]


@dataclass(frozen=True)
class Chunk:
    name: str
    first_line: int
    source: str

    @property
    def text(self) -> str:
        return corpus.without_comments(self.source)


@dataclass(frozen=True)
class Rewrite:
    chunk: Chunk
    passes: list[str]
    recorded: str

    @property
    def upstream_flags(self) -> tuple[str, ...]:
        """Empty if upstream has no counterpart of these passes."""
        if is_hlo(self.chunk.text) or not all(name in COUNTERPARTS for name in self.passes):
            return ()
        return tuple(flag for name in self.passes for flag in COUNTERPARTS[name])


def is_hlo(text: str) -> bool:
    return bool(corpus.dialects(text) & {"stablehlo", "chlo", "mhlo"})


def verdicts_on(texts: list[str]) -> dict[str, Result]:
    """Each text goes to the tool that knows its dialects."""
    hlo = [text for text in texts if is_hlo(text)]
    others = [text for text in texts if not is_hlo(text)]

    verdicts = dict(zip(others, upstream(others)))
    if hlo:
        verdicts.update(zip(hlo, stablehlo(hlo)))
    return verdicts


def ends_of(rewrites: list[Rewrite]) -> dict[tuple[tuple[str, ...], str], Result]:
    """Where upstream's passes take each input and each recorded result, by the flags and the text."""
    texts_by_flags: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for rewrite in rewrites:
        if rewrite.upstream_flags:
            texts_by_flags[rewrite.upstream_flags] += [rewrite.chunk.text, rewrite.recorded]

    ends = {}
    for flags, texts in texts_by_flags.items():
        for text, end in zip(texts, upstream_end(texts, *flags)):
            ends[flags, text] = end
    return ends


def objections_to_diagnostics(chunk: Chunk, verdict: Result) -> Objections:
    """Upstream stops at its first error, so that is the one which must be marked."""
    marked_lines = [number for number, line in enumerate(chunk.source.split("\n"), 1) if ERROR_MARK.search(line)]
    has_expected_error = bool(EXPECTED_ERROR.search(chunk.source))

    if verdict.ok:
        return {WHOLE_CHUNK: "upstream accepts the chunk"} if marked_lines or has_expected_error else {}
    if verdict.line is None:
        return {WHOLE_CHUNK: "upstream crashes"}

    is_unplaced = verdict.line == 0
    if has_expected_error or any(is_unplaced or abs(verdict.line - line) <= 1 for line in marked_lines):
        return {}
    place = "the chunk" if is_unplaced else f"line {chunk.first_line + verdict.line - 1}"
    return {WHOLE_CHUNK: f"upstream rejects {place}: {verdict.message}"}


def objections_to_validity(rewrite: Rewrite, verdicts: dict[str, Result]) -> Objections:
    given = verdicts[rewrite.chunk.text]
    # What `upgrade` takes is no longer valid MLIR.
    if not given.ok and "upgrade" not in rewrite.passes:
        return {WHOLE_CHUNK: f"upstream rejects the input: {given.message}"}

    recorded = verdicts[rewrite.recorded]
    if not recorded.ok:
        return {WHOLE_CHUNK: f"upstream rejects the result: {recorded.message}"}
    return {}


def objections_to_end(their_end: Result, continued_end: Result) -> Objections:
    """Where upstream's own passes break the input, there is no function to compare."""
    wanted = fingerprint.functions(their_end)
    continued = fingerprint.functions(continued_end)
    different = [name for name in wanted if continued.get(name) != wanted[name]]
    return {f"@{name}": f"upstream's passes take @{name} and its result to different ends" for name in different}


def fault_of(chunk: Chunk, objections: Objections) -> str | None:
    excused = set(DIFFERENCE.findall(chunk.source))
    faults = [objection for subject, objection in objections.items() if subject not in excused]
    for subject in sorted(excused - objections.keys()):
        faults.append(f"{subject or 'the chunk'} is marked as different, but is not")
    return "; ".join(faults) or None


def selected_files(setup: Setup, folder: str) -> list[Path]:
    paths = corpus.files_in(REPOSITORY / "tests" / folder)
    return [path for path in paths if setup.selects(str(path.relative_to(REPOSITORY)))]


def chunks_of(path: Path) -> list[Chunk]:
    name = path.relative_to(REPOSITORY)
    return [Chunk(f"{name}:{line}", line, source) for line, source in corpus.split(corpus.read(path))]


def rewrites_of(path: Path) -> list[Rewrite]:
    """A chunk without a recorded result gets one that no tool accepts."""
    chunks = chunks_of(path)
    header = re.match(r"// passes:(.*)", chunks[0].source)
    passes = header[1].split() if header else []

    output = path.with_suffix(".out")
    results = [chunk.text for chunk in chunks_of(output)] if output.is_file() else []
    results += ["?"] * (len(chunks) - len(results))
    return [Rewrite(chunk, passes, recorded) for chunk, recorded in zip(chunks, results)]


def score_diagnostics(chunks: list[Chunk]) -> Score:
    score = Score("chunks that upstream judges alike, or that say why not", 100)
    verdicts = verdicts_on([chunk.text for chunk in chunks])
    for chunk in chunks:
        objections = objections_to_diagnostics(chunk, verdicts[chunk.text])
        score.add(chunk.name, chunk.source, fault_of(chunk, objections))
    return score


def score_rewrites(rewrites: list[Rewrite]) -> Score:
    score = Score("rewrites that upstream accepts and takes to its own end, or that say why not", 100)
    verdicts = verdicts_on([text for rewrite in rewrites for text in (rewrite.chunk.text, rewrite.recorded)])
    ends = ends_of(rewrites)

    for rewrite in rewrites:
        chunk = rewrite.chunk
        flags = rewrite.upstream_flags
        objections = objections_to_validity(rewrite, verdicts)
        if flags and not objections:
            objections = objections_to_end(ends[flags, chunk.text], ends[flags, rewrite.recorded])
        score.add(chunk.name, chunk.source, fault_of(chunk, objections))
    return score


def fixtures(setup: Setup) -> Iterator[Score | Skip]:
    judged_files = [path for folder in ("verify", "hints", "assists") for path in selected_files(setup, folder)]
    rewritten_files = selected_files(setup, "passes")

    if judged_files:
        yield score_diagnostics([chunk for path in judged_files for chunk in chunks_of(path)])
    if rewritten_files:
        yield score_rewrites([rewrite for path in rewritten_files for rewrite in rewrites_of(path)])
    if not judged_files and not rewritten_files:
        yield Skip("no fixture is selected")
