"""What the repair engine is asked, and what it answers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from qflow.ci.evidence.kinds import EvidenceKind
from qflow.ci.failure import Error, ErrorType, Failure
from qflow.ci.repair.config import RepairConfig

#: Reads a file of one commit.
Revision = Callable[[str], bytes | None]


@dataclass(frozen=True)
class RepairRequest:
    root: Path
    failure: Failure
    config: RepairConfig = field(default_factory=RepairConfig)
    # From the root. Without it, the workflow is the one that holds the failed step.
    workflow: str | None = None
    # Names of the run's jobs that succeeded: a check of theirs that fails here before any fix cannot run here.
    passed_jobs: frozenset[str] = frozenset()
    # A fresh checkout needs its dependencies installed; a developer's working tree has them.
    install: bool = False
    approved: bool = False
    # The failure is that of the parent of our own partial fix, so any check that fails counts as reproducing it.
    resumed: bool = False
    allowed: frozenset[ErrorType] = frozenset(ErrorType)
    # Fingerprints of fixes that were rolled back.
    forbidden: frozenset[str] = frozenset()
    # The files in which the commit that CI tested differs from the checkout. None stands for one that it lacks.
    merged: Mapping[str, bytes | None] = field(default_factory=dict)
    # Gives the revisions from before the pull request changed a file, the newest first.
    earlier: Callable[[str], Iterable[Revision]] = lambda path: ()
    # GitHub refuses a job's push that changes a workflow.
    edits_workflows: bool = False


@dataclass(frozen=True)
class AppliedFix:
    """A change that was verified. The fingerprint is the same whenever the same thing is done to the same file."""

    fingerprint: str
    description: str
    type: ErrorType
    files: tuple[str, ...]
    cured: tuple[Error, ...]
    evidence: EvidenceKind = EvidenceKind.APPROVED
    by_model: bool = False


class Hold(StrEnum):
    """Why a fix was not made."""

    #: It is offered: nothing speaks against it, and there is no evidence for it.
    NEEDS_APPROVAL = "needs-approval"
    #: It cannot be made as things stand.
    UNVERIFIED = "unverified"
    HARMFUL = "harmful"
    NO_ATTEMPTS = "no-attempts"
    ROLLED_BACK = "rolled-back"


@dataclass(frozen=True)
class HeldFix:
    hold: Hold
    description: str
    reason: str
    errors: tuple[Error, ...]
    diff: str = ""
    # An offered fix's new contents, on top of the fixes that were written. Some are worked out only after approval.
    files: Mapping[str, bytes] = field(default_factory=dict)


class CheckStatus(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class CheckReport:
    """How one of CI's commands ends on the files that the repair leaves."""

    command: str
    directory: str
    status: CheckStatus
    reason: str = ""
    #: It comes after the failed step in its job, so CI has not run it either.
    later: bool = False


@dataclass(frozen=True)
class Repair:
    reproduced: bool
    # Why nothing could be reproduced, or why the work stopped early.
    notes: tuple[str, ...] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    # What those files held when they were checked.
    originals: Mapping[str, bytes] = field(default_factory=dict)
    # Whether each of these files is to be executable.
    modes: Mapping[str, bool] = field(default_factory=dict)
    # Each script that installs a new dependency, with its directory.
    installs: tuple[tuple[str, str], ...] = ()
    # Whether each failed step was seen to pass as a whole.
    confirmed: bool = True
    fixes: tuple[AppliedFix, ...] = ()
    held: tuple[HeldFix, ...] = ()
    # Includes errors that the log did not show because an earlier step had failed.
    remaining: tuple[Error, ...] = ()
    # The errors of the request, as they were logged, that are gone.
    cured: frozenset[Error] = frozenset()
    checks: tuple[CheckReport, ...] = ()

    @property
    def green(self) -> bool:
        return bool(self.fixes) and self.confirmed and not self.remaining

    @property
    def offers(self) -> tuple[HeldFix, ...]:
        """What approval would accept."""
        return tuple(fix for fix in self.held if fix.hold is Hold.NEEDS_APPROVAL)
