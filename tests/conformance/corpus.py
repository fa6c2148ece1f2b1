"""Public test files, cut at `// -----` into independent chunks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SCALAR = frozenset("builtin func arith math index complex cf scf ub tosa".split())
CORE = SCALAR | frozenset("affine tensor memref bufferization linalg shape vector quant".split())
HLO = frozenset("builtin func stablehlo chlo mhlo".split())

# The folders that a corpus may have. In a checkout of llvm-project, `mlir/test` stands for `upstream`.
LLVM_TESTS = "mlir/test"
PARTS = (LLVM_TESTS, "upstream", "stablehlo", "models", "hlo-2020", "downstream", "projects")

STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|[ \t]*//[^\n]*')


class MissingInputError(Exception):
    """A suite needs files that it was not given."""


@dataclass(frozen=True)
class Corpus:
    root: Path | None

    def folder(self, part: str) -> Path:
        if self.root is None:
            raise MissingInputError(f"it needs a --corpus with `{part}`")

        names = [part, LLVM_TESTS] if part == "upstream" else [part]
        for name in names:
            if (self.root / name).is_dir():
                return self.root / name
        raise MissingInputError(f"the corpus has no folder `{'` or `'.join(names)}`")


@dataclass(frozen=True)
class Case:
    name: str
    text: str
    expects_error: bool = False


def texts_of(cases: list[Case]) -> list[str]:
    return [case.text for case in cases]


def without_comments(text: str) -> str:
    """Keeps line numbers. No CHECK line can match itself and no `expected-error` can excuse a diagnostic."""
    return STRING_OR_COMMENT.sub(lambda match: match[1] or "", text)


def split(text: str) -> list[tuple[int, str]]:
    """Each chunk with the line on which it starts."""
    chunks = []
    line = 1
    for chunk in re.split(r"^[ \t]*// -----[ \t]*\n", text, flags=re.MULTILINE):
        chunks.append((line, chunk))
        line += chunk.count("\n") + 1
    return chunks


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.mlir") if path.is_file())


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def cases_in(folder: Path, selects: Callable[[str], bool] = lambda _: True) -> list[Case]:
    cases = []
    for path in files_in(folder):
        name = str(path.relative_to(folder.parent))
        if not selects(name):
            continue

        for line, chunk in split(read(path)):
            text = without_comments(chunk)
            if text.strip():
                cases.append(Case(f"{name}:{line}", text, "expected-error" in chunk))
    return cases


def dialects(text: str) -> set[str]:
    """The dialects whose ops, types or attributes a text names, in custom or generic form."""
    of_ops = re.findall(r'(?:^|=|\{)\s*"?([a-z_][a-z0-9_]*)\.[A-Za-z_]', text, re.MULTILINE)
    of_types_and_attributes = re.findall(r"[!#]([a-z_][a-z0-9_]*)[.<]", text)
    return {*of_ops, *of_types_and_attributes}


def within(cases: list[Case], allowed: frozenset[str]) -> list[Case]:
    """The cases that use no other dialects."""
    return [case for case in cases if dialects(case.text) <= allowed]
