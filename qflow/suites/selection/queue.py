"""The `stale` queue: which suite to audit next."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath

from qflow.settings import Settings
from qflow.suites.cases import ManifestEntry, Suite
from qflow.suites.selection.repository import SuiteRepository
from qflow.suites.selection.scope import Scope, select
from qflow.suites.stamps import audited_on, is_due
from qflow.suites.triangulate.routing import is_resolvable

_REST_DAYS = 7


@dataclass(frozen=True)
class QueuedSuite:
    entry: ManifestEntry
    cases: int
    due: int
    # None if some case was never audited.
    oldest_stamp: date | None
    has_source: bool
    # Known only in the action.
    last_attempt: date | None = None
    open_audit: str = ""

    @property
    def tier(self) -> int:
        priority = self.entry.priority.upper()
        return 0 if priority == "P0" or "revenue-critical" in self.entry.tags else 1 if priority == "P1" else 2


def stale_queue(project: SuiteRepository, settings: Settings) -> list[QueuedSuite]:
    """The suites with a case that is due, most urgent first."""
    queue = [_queued(suite, project, settings) for suite in select(Scope("all"), project)]
    return sorted((suite for suite in queue if suite.due), key=_urgency)


def in_turn(queue: Sequence[QueuedSuite], today: date) -> list[QueuedSuite]:
    """The queue in the order of auditing: a suite that had its turn goes to the back, whatever came of it."""
    rested = [
        suite
        for suite in queue
        if suite.open_audit or not suite.last_attempt or (today - suite.last_attempt).days >= _REST_DAYS
    ]
    return sorted(rested, key=lambda suite: (bool(suite.open_audit), suite.last_attempt or date.min))


def slug_of(file: str) -> str:
    """A name for the suite that is safe in a branch and an artifact, and that no other file has."""
    stem = re.sub(r"[^a-z0-9]+", "-", PurePosixPath(file).stem.lower()).strip("-")[:60]
    return f"{stem or 'suite'}-{hashlib.sha256(file.encode(errors='replace')).hexdigest()[:6]}"


def _queued(suite: Suite, project: SuiteRepository, settings: Settings) -> QueuedSuite:
    context = project.context
    due = sum(is_due(case, context.today, context.config.stale_after_days) for case in suite.cases)
    if suite.header_flaw and not suite.cases:
        due = max(suite.entry.test_count, 1)
    oldest = min((audited_on(case) or date.min for case in suite.cases), default=date.min)
    has_source = is_resolvable(suite.entry, settings, context)
    return QueuedSuite(suite.entry, len(suite.cases) or due, due, None if oldest == date.min else oldest, has_source)


def _urgency(suite: QueuedSuite) -> tuple[int, bool, date, int, str]:
    size = suite.entry.test_count or suite.cases
    return suite.tier, not suite.has_source, suite.oldest_stamp or date.min, -size, suite.entry.file
