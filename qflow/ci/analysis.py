"""A failure and its repair: the data behind the comment, the JSON and the terminal's text."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from posixpath import basename

from qflow.ci.failure import Error, Failure
from qflow.ci.logs.paths import locate_all
from qflow.ci.repair.result import Hold, Repair


class CiOutcome(StrEnum):
    FIXED = "fixed"
    PARTIAL = "partial"
    NEEDS_APPROVAL = "needs-approval"
    NEEDS_HUMAN = "needs-human"
    FLAKY = "flaky"
    EXHAUSTED = "exhausted"
    NOTHING_TO_DO = "nothing-to-do"


@dataclass(frozen=True)
class Analysis:
    failure: Failure
    #: The repository's tracked files, by which a logged path is placed.
    files: Collection[str] = frozenset()
    #: Its fixes are in the working tree or on the branch. One that did not land is held instead.
    repair: Repair = field(default_factory=lambda: Repair(reproduced=False))
    #: Markdown paragraphs.
    notes: tuple[str, ...] = ()
    #: Set where the outcome does not follow from the repair.
    verdict: CiOutcome | None = None
    #: Set where qflow took back a commit of its own.
    reverted: bool = False

    @cached_property
    def fixed(self) -> tuple[Error, ...]:
        logged = locate_all((error for error in self.failure.errors if error in self.repair.cured), self.files)
        cured = dict.fromkeys(error for fix in self.repair.fixes for error in fix.cured)
        # The checks here can name what the log only hinted at, and place a file that it gave from a subfolder.
        logged = tuple(error for error in logged if error.tool != "unknown" or not cured)
        known = {(error.type, basename(error.file or ""), error.message) for error in logged}
        return (*logged, *(e for e in cured if (e.type, basename(e.file or ""), e.message) not in known))

    @cached_property
    def remaining(self) -> tuple[Error, ...]:
        """What the checks still report, and what the log showed that they did not speak to."""
        reported = locate_all(self.repair.remaining, self.files)
        rechecked = {(error.type, error.file) for error in reported}
        logged = locate_all((error for error in self.failure.errors if error not in self.repair.cured), self.files)
        return (*reported, *(error for error in logged if (error.type, error.file) not in rechecked))

    @property
    def outcome(self) -> CiOutcome:
        if self.verdict:
            return self.verdict
        if not self.failure.steps:
            return CiOutcome.NOTHING_TO_DO
        if self.failure.flaky:
            return CiOutcome.FLAKY
        if self.repair.fixes:
            return CiOutcome.FIXED if self.repair.confirmed and not self.remaining else CiOutcome.PARTIAL
        if self.repair.offers:
            return CiOutcome.NEEDS_APPROVAL
        limited = any(fix.hold is Hold.NO_ATTEMPTS for fix in self.repair.held)
        return CiOutcome.EXHAUSTED if limited else CiOutcome.NEEDS_HUMAN
