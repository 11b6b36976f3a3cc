"""All that a review found and did, which every report is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

from qflow.suites.cases import Case, Column, Suite, SuiteFormat
from qflow.suites.findings import Finding, Severity
from qflow.suites.observations import Triangulation, Verification
from qflow.suites.review.folding import NEEDS_FIXES, verdict_of
from qflow.suites.review.promotion import Promotion
from qflow.suites.review.runner import NotRun
from qflow.suites.selection.scope import Scope

FixStatus = Literal["applied", "proposed", "reverted"]


@dataclass(frozen=True)
class FixRecord:
    """One rule's edit to one case, and what became of it."""

    rule: str
    status: FixStatus
    before: Case
    after: Case
    summary: str = ""
    # Why it was only proposed, or was reverted.
    reason: str = ""

    @property
    def cells(self) -> dict[Column, str]:
        """The new text of each cell that changes."""
        return {column: cell.text for column, cell in self.after.cells.items() if cell.text != self.before[column]}


@dataclass(frozen=True)
class SuiteReview:
    scope: Scope
    date: date
    fail_on: Severity | None
    # With only the cases that were reviewed.
    suites: Sequence[Suite]
    findings: Sequence[Finding]
    # Each with the waiver's reason.
    waived: Sequence[tuple[Finding, str]] = ()
    not_run: Sequence[NotRun] = ()
    promotions: Sequence[Promotion] = ()
    verification: Verification | None = None
    triangulation: Triangulation | None = None
    fixes: Sequence[FixRecord] = ()
    notes: Sequence[str] = ()
    # Where the fixes landed, in a hosted run.
    commit: str = ""
    pull_request: str = ""

    @cached_property
    def cases(self) -> list[Case]:
        return [case for suite in self.suites for case in suite.cases]

    @cached_property
    def own_headings(self) -> dict[tuple[str, str], str]:
        """By file and by our name, what a team's own file calls a column."""
        own = (suite for suite in self.suites if suite.format is SuiteFormat.OWN)
        return {(suite.file, column): name for suite in own for column, name in suite.header.items()}

    @cached_property
    def verdict(self) -> str:
        return NEEDS_FIXES if self.is_unverified else verdict_of(self.findings)

    @property
    def is_unverified(self) -> bool:
        """Whether a live run was asked for and could check nothing."""
        return bool(self.verification and self.verification.failure)

    @property
    def failed(self) -> bool:
        return bool(self.failing) or self.is_unverified

    @cached_property
    def failing(self) -> list[Finding]:
        return [finding for finding in self.findings if self.fails_gate(finding)]

    def fails_gate(self, finding: Finding) -> bool:
        return self.fail_on is not None and finding.introduced and finding.severity >= self.fail_on

    def fixes_that_were(self, status: FixStatus) -> list[FixRecord]:
        return [fix for fix in self.fixes if fix.status == status]
