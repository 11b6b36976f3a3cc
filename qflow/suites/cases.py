"""Suites and cases as they were read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import wraps
from typing import Any, NamedTuple, TypeVar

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


_PRIORITIES = {"p0": "Critical", "p1": "High", "p2": "Medium", "p3": "Low"} | {
    name.lower(): name for name in ("Critical", "High", "Medium", "Low")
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
    start: int = 0
    end: int = 0
    # In an export with a row for each step: the offset and line at which each further row's text starts.
    later_rows: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """One test case. Cases compare by identity, since ids repeat."""

    entry: ManifestEntry
    id: str
    line: int
    last_line: int
    cells: Mapping[Column, Cell]
    legacy: bool = False
    # Recovered from a broken record, or joined from several: it is reviewed, but never edited.
    damaged: bool = False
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

    def line_of(self, column: Column | None, offset: int = 0) -> int:
        """The physical line of an offset in a cell's text."""
        cell = self.cells.get(column) if column else None
        if not cell:
            return self.line
        start, line = 0, cell.line
        for row in cell.later_rows:
            if row[0] <= offset:
                start, line = row
        return line + cell.text.count("\n", start, offset)

    @property
    def is_whole(self) -> bool:
        """False if too little could be read for any rule but those on structure."""
        return Column.STEPS in self.cells

    @property
    def file(self) -> str:
        return self.entry.file

    @property
    def title(self) -> str:
        return self[Column.TITLE].strip()

    @property
    def priority(self) -> str:
        """Critical, High, Medium or Low, reading P0 to P3 as those; empty for anything else."""
        return _PRIORITIES.get(self[Column.PRIORITY].strip().lower(), "")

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
    legacy: bool = False
    header_flaw: ReadError | None = None
    record_flaws: tuple[ReadError, ...] = ()

    @property
    def file(self) -> str:
        return self.entry.file
