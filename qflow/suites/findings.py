"""What a review has against a case or a file."""

from enum import IntEnum
from typing import NamedTuple


class Severity(IntEnum):
    INFORMATIONAL = 0
    MEDIUM = 1
    HIGH = 2
    CRITICAL = 3
    BLOCKER = 4

    @property
    def word(self) -> str:
        return self._name_.lower()


class CoverageGap(NamedTuple):
    """An invariant or edge-case pattern that no case cites."""

    id: str
    description: str


class TechniqueGap(NamedTuple):
    """A feature group that lacks a technique. `boundary` is None where no input is ordered."""

    group: str
    cases: int
    positive: bool
    negative: bool
    boundary: bool | None
    seed_titles: tuple[str, ...]


class Overlap(NamedTuple):
    """The share of steps, from 0 to 1, that a case has in common with the first related one."""

    share: float


Detail = CoverageGap | TechniqueGap | Overlap


class RelatedCase(NamedTuple):
    file: str
    case: str
    line: int


class Finding(NamedTuple):
    """All that one rule has against one case, or against a file when `case` is empty."""

    rule: str
    severity: Severity
    file: str
    line: int
    case: str
    message: str
    fix: str
    column: str = ""
    # The line of the cell that offends, and the offending part of it.
    text: str = ""
    span: tuple[int, int] = (0, 0)
    # The line on which the case starts: with the file, it tells apart cases that share an id.
    case_line: int = 0
    related: tuple[RelatedCase, ...] = ()
    detail: Detail | None = None
    # The line and text of each further occurrence in the same case.
    repeats: tuple[tuple[int, str], ...] = ()
    # In a workbook, where `line` is a row of this sheet.
    sheet: str = ""
    # False for a finding that was already there before the change under review.
    introduced: bool = True
