"""What the live checker and the triangulator hand to the report and to the writer. Neither writes a suite."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from qflow.suites.cases import Case, Column
from qflow.suites.edits import CaseChange, CellEdit
from qflow.suites.rules.base import Problem
from qflow.suites.script import Line


class LiveResult(StrEnum):
    VERIFIED = "VERIFIED"
    CHANGED = "CHANGED"
    BROKEN = "BROKEN"
    BLOCKED = "BLOCKED"
    # Of a case: some of its assertions held, and the others could not be checked.
    PARTIAL = "PARTIAL"
    UNCHECKED = "UNCHECKED"


@dataclass(frozen=True)
class LiveCheck:
    """One row of the environment verification table."""

    case: Case
    url: str
    check: str
    result: LiveResult
    screenshot: str = ""
    notes: str = ""


@dataclass(frozen=True)
class LiveAssertion:
    """One line of Assertions, as written. It is VERIFIED, CHANGED or UNCHECKED."""

    case: Case
    line: Line
    result: LiveResult
    notes: str = ""

    @property
    def text(self) -> str:
        return self.case[Column.ASSERTIONS][self.line.start : self.line.end]


@dataclass(frozen=True)
class Verification:
    assertions: tuple[LiveAssertion, ...] = ()
    statuses: tuple[tuple[Case, LiveResult], ...] = ()
    # Why nothing at all was checked, if so. The run then fails.
    failure: str = ""
    checks: tuple[LiveCheck, ...] = ()
    # Each with its rule code, ENV-001 to ENV-008.
    problems: tuple[tuple[str, Problem], ...] = ()
    # Edits on live evidence alone: offered by an interactive `--fix`, and otherwise only proposed.
    offers: tuple[CaseChange, ...] = ()
    pages: int = 0
    elements: int = 0
    flows: int = 0
    # Said once for the whole run: the site is down, a budget ran out.
    notes: tuple[str, ...] = ()


class AuditVerdict(IntEnum):
    """From best to worst: a case takes the greatest of its assertions'."""

    CONFIRMED = 1
    MISSING = 2
    DRIFT = 3
    UNGROUNDED = 4
    CONTRADICTORY = 5
    RETIRE = 6


@dataclass(frozen=True)
class AuditJudgement:
    """The verdict on one assertion, which starts at `offset` in the case's Assertions."""

    case: Case
    assertion: str
    verdict: AuditVerdict
    offset: int = 0
    # Evidence, as the report shows it; for an absent axis, why it is absent.
    docs: str = ""
    source: str = ""
    live: str = ""
    # For the stamp: `repo/path:line`, and `topic §section` or `N/A — reason`.
    source_anchor: str = ""
    docs_anchor: str = ""
    # What conflicts, drifted or is absent, and what a person should do about it.
    reason: str = ""
    advice: str = ""
    # DRIFT only: the edit to that one assertion.
    rewrite: CellEdit | None = None
    # Why nothing is written on this evidence unless a person approves.
    doubt: str = ""


@dataclass(frozen=True)
class Triangulation:
    verification: Verification
    judgements: tuple[AuditJudgement, ...] = ()
    # For each suite's file, where its source axis resolved to and how; or why it did not.
    sources: tuple[tuple[str, str], ...] = ()
    # Live edits on which all three axes agree, so that they need nobody's approval.
    proven: tuple[CaseChange, ...] = ()
