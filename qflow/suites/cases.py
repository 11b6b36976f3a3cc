"""Suites and cases as they were read."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import wraps
from itertools import accumulate, chain, count
from typing import Any, NamedTuple, TypeVar

from qflow.text.splices import Span

T = TypeVar("T")


class Column(StrEnum):
    """Our name for a column, whatever the file calls it. A legacy `Expected Result` is `ASSERTIONS`."""

    ID = "ID"
    TITLE = "Title"
    SECTION = "Section"
    PRIORITY = "Priority"
    BUSINESS_RULE = "Business_Rule"
    EDGE_CASE_REFS = "Edge_Case_Refs"
    PRECONDITIONS = "Preconditions"
    TEST_DATA = "Test_Data"
    STEPS = "Steps"
    ASSERTIONS = "Assertions"
    CROSS_LAYER_CHECKS = "Cross_Layer_Checks"
    FAILURE_SIGNALS = "Failure_Signals"
    CLEANUP = "Cleanup"
    REFERENCES = "References"
    STATUS = "Automation_Status"
    TYPE = "Type"
    ESTIMATE = "Estimate"


class SuiteFormat(StrEnum):
    ENRICHED = "enriched 15-col"
    LEGACY = "legacy 11-col"
    # Any other layout. It is held to its own conventions.
    OWN = "team's own"


PRIORITIES = {
    name: priority
    for priority, names in {
        "Critical": "critical p0 blocker highest urgent 1",
        "High": "high p1 major important 2",
        "Medium": "medium p2 normal med moderate 3",
        "Low": "low p3 minor lowest trivial 4 5 p4",
    }.items()
    for name in names.split()
}
_STANDARD_PRIORITIES = {
    name: PRIORITIES[name] for name in ("critical", "high", "medium", "low", "p0", "p1", "p2", "p3")
}


@dataclass(frozen=True, slots=True)
class ManifestEntry:
    """A suite's entry in the manifest. Without one, it is made from the file's path."""

    file: str
    id: str = ""
    name: str = ""
    domain: str = ""
    layer: str = ""
    concern: str = ""
    priority: str = ""
    tags: tuple[str, ...] = ()
    test_count: int = 0
    requires_modules: tuple[str, ...] = ()


class Cell(NamedTuple):
    """A cell's value, with every line break as `\\n`, and where it stands in the decoded file, quotes included."""

    text: str
    line: int
    # Both 0 for a text that the reader put together, and that the file does not hold in one piece.
    start: int = 0
    end: int = 0
    # For such a text: the offset at which each line after the first starts, and the file's line that it is from.
    later_lines: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of_lines(cls, lines: Sequence[tuple[str, int]]) -> "Cell":
        """A cell made of these texts, each with its line in the file."""
        starts = accumulate(len(text) + 1 for text, _ in lines)
        later = tuple(zip(starts, (line for _, line in lines[1:]), strict=False))
        return cls("\n".join(text for text, _ in lines), lines[0][1] if lines else 0, later_lines=later)

    def lines(self) -> Iterator[tuple[str, int]]:
        numbers = chain([self.line], (line for _, line in self.later_lines)) if self.later_lines else count(self.line)
        return zip(self.text.split("\n"), numbers, strict=False)

    def line_at(self, offset: int) -> int:
        if not self.later_lines:
            return self.line + self.text.count("\n", 0, offset)
        return next((line for start, line in reversed(self.later_lines) if start <= offset), self.line)


class StepResult(NamedTuple):
    """A stretch of Assertions that is the expected result of a stretch of Steps."""

    step: Span
    result: Span
    # True if only their numbers pair them, so that the result may also be meant for the end of the case.
    by_number: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """One test case. Cases compare by identity, since ids repeat."""

    entry: ManifestEntry
    # In a team's own format, a case with no id goes by its title.
    id: str
    line: int
    last_line: int
    cells: Mapping[Column, Cell]
    format: SuiteFormat = SuiteFormat.ENRICHED
    # Recovered from a broken record: it is reviewed, but never edited.
    damaged: bool = False
    # In a workbook, whose lines are the rows of this sheet.
    sheet: str = ""
    step_results: tuple[StepResult, ...] = ()
    # The product's own words, each with the common one.
    terms: Mapping[str, str] = field(default_factory=dict, repr=False)
    memo: dict[object, Any] = field(default_factory=dict, repr=False)

    def __getitem__(self, column: Column) -> str:
        """The cell's text, unstripped so that offsets hold; empty if the file has no such column."""
        try:
            return self.cells[column].text
        except KeyError:
            return ""

    def is_blank(self, column: Column) -> bool:
        """Whether the cell is empty, or holds only the dash that stands for empty."""
        return not self[column].strip(" \t\n\xa0-–—")

    def in_standard_terms(self, text: str) -> str:
        lower = text.lower()
        for term, standard in self.terms.items():
            if term.lower() in lower:
                text = re.sub(rf"\b{re.escape(term)}\b", standard.replace("\\", ""), text, flags=re.IGNORECASE)
        return text

    def holds_formula(self, column: Column) -> bool:
        """Whether the cell is a spreadsheet formula such as `="00123"`, which an edit would break."""
        return self[column].startswith("=") and not self[column].startswith(("==", "=>"))

    def line_of(self, column: Column | None, offset: int = 0) -> int:
        """The physical line of an offset in a cell's text."""
        cell = self.cells.get(column) if column else None
        return cell.line_at(offset) if cell else self.line

    def result_at(self, offset: int) -> StepResult | None:
        """The step that the assertion at this offset belongs to. None if it is the whole case's."""
        return next((pair for pair in self.step_results if pair.result.start <= offset < pair.result.end), None)

    @property
    def is_enriched(self) -> bool:
        return self.format is SuiteFormat.ENRICHED

    @property
    def is_whole(self) -> bool:
        """False if too little could be read for any rule but those on structure."""
        return Column.STEPS in self.cells or (self.format is SuiteFormat.OWN and not self.damaged)

    @property
    def file(self) -> str:
        return self.entry.file

    @property
    def title(self) -> str:
        return self[Column.TITLE].strip()

    @property
    def priority(self) -> str:
        """Critical, High, Medium or Low, reading P0 to P3 as those; empty for a value that is not known."""
        written = self[Column.PRIORITY].strip().lower()
        if self.format is SuiteFormat.OWN:
            # A team may add a coloured mark.
            return PRIORITIES.get(written) or PRIORITIES.get("".join(filter(str.isalnum, written)), "")
        return _STANDARD_PRIORITIES.get(written, "")

    @property
    def status(self) -> str:
        """The automation status, in lower case."""
        return self[Column.STATUS].strip().lower()


def per_case(derive: Callable[[Case], T]) -> Callable[[Case], T]:
    """Compute something from a case once, and keep it as long as the case."""

    @wraps(derive)
    def cached(case: Case) -> T:
        try:
            value: T = case.memo[derive]
        except KeyError:
            value = case.memo[derive] = derive(case)
        return value

    return cached


class ReadError(NamedTuple):
    """Something that the reader could not take as written: the header (S-001) or one record (S-007)."""

    line: int
    message: str
    fix: str
    case_id: str = ""
    text: str = ""
    # The offending character of `text`, if it is one.
    at: int | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Suite:
    entry: ManifestEntry
    cases: tuple[Case, ...]
    # The file's own spelling of each column that it has.
    header: Mapping[Column, str] = field(default_factory=dict)
    format: SuiteFormat = SuiteFormat.ENRICHED
    header_flaw: ReadError | None = None
    record_flaws: tuple[ReadError, ...] = ()
    # How a file was read, unless it is plain CSV in the enriched or the legacy format.
    reading: str = ""
    is_english: bool = True
    # Whether its labels or ids say that it holds cases, with no guess.
    is_marked_as_cases: bool = True

    @property
    def is_enriched(self) -> bool:
        return self.format is SuiteFormat.ENRICHED

    @property
    def file(self) -> str:
        return self.entry.file
