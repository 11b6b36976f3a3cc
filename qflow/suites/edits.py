"""Edits to the cells of a case."""

from dataclasses import dataclass, replace

from qflow.suites.cases import Case, Column
from qflow.text.splices import Splice


@dataclass(frozen=True, slots=True)
class CellEdit:
    """Replace `case[column][start:end]` with `text`. Write line breaks as `\\n`; the writer quotes and converts."""

    column: Column
    start: int
    end: int
    text: str
    # Why the edit is only offered; empty if the case shows it to be right.
    doubt: str = ""

    def offered(self, doubt: str) -> "CellEdit":
        return replace(self, doubt=doubt)

    @property
    def splice(self) -> Splice:
        return Splice(self.start, self.end, self.text)

    @classmethod
    def whole(cls, case: Case, column: Column, text: str) -> "CellEdit":
        return cls(column, 0, len(case[column]), text)

    @classmethod
    def append(cls, case: Case, column: Column, text: str, separator: str = "\n") -> "CellEdit":
        if case.is_blank(column):
            return cls.whole(case, column, text)
        end = len(case[column].rstrip())
        return cls(column, end, end, separator + text)


@dataclass(frozen=True, slots=True)
class CaseChange:
    """Edits to one case that land together or not at all."""

    case: Case
    rule: str
    edits: tuple[CellEdit, ...]
    summary: str = ""
