"""What a suite is given, and what it yields."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from corpus import Case, Corpus, cases_in
from tools import Product


@dataclass(frozen=True)
class Setup:
    product: Product
    corpus: Corpus
    reference: Path | None
    only: re.Pattern[str] | None
    seed: int
    count: int | None

    def selects(self, name: str) -> bool:
        return not self.only or bool(self.only.search(name))

    def cases(self, part: str) -> list[Case]:
        """The chunks of the selected files in a part of the corpus."""
        return cases_in(self.corpus.folder(part), self.selects)


@dataclass(frozen=True)
class Skip:
    """Stands for scores that could not be taken."""

    reason: str


@dataclass(frozen=True)
class Miss:
    name: str
    why: str
    text: str


@dataclass
class Score:
    """A share of cases that passed, and the share in percent that it has to reach."""

    title: str
    target: float
    total: int = 0
    misses: list[Miss] = field(default_factory=list)

    def add(self, name: str, text: str, fault: str | None) -> None:
        """Counts a case, which has passed if it has no fault."""
        self.total += 1
        if fault is not None:
            self.misses.append(Miss(name, fault, text))

    def expect(self, name: str, text: str, holds: bool, otherwise: str) -> None:
        self.add(name, text, None if holds else otherwise)

    @property
    def passed(self) -> int:
        return self.total - len(self.misses)

    @property
    def percent(self) -> float:
        """A score without cases meets no target."""
        return 100 * self.passed / self.total if self.total else 0

    @property
    def is_met(self) -> bool:
        return self.percent >= self.target

    def __str__(self) -> str:
        return f"{self.title}: {self.passed}/{self.total} = {self.percent:.1f}% (target {self.target:g}%)"
