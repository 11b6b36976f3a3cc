"""qflow's earlier commits on a pull request, as their trailers record them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from qflow.ci.failure import ErrorType
from qflow.ci.repair.result import AppliedFix
from qflow.github.pulls import Commit
from qflow.workspace.messages import Trailers, read_trailers

ATTEMPT = "Qflow-Attempt"
TYPES = "Qflow-Types"
RUN = "Qflow-Run"
FIXES = "Qflow-Fixes"
REMAINING = "Qflow-Remaining"
APPROVED_BY = "Qflow-Approved-By"
COMMAND = "Qflow-Command"
REVERTS = "Qflow-Reverts"
FORBIDS = "Qflow-Forbids"

_REVERTED_BY_HAND = re.compile(r"^This reverts commit ([0-9a-f]{40,64})", re.M)


@dataclass(frozen=True)
class Attempt:
    commit: Commit
    types: frozenset[ErrorType]
    #: The failed run that it answered.
    run_id: int
    fingerprints: frozenset[str]
    #: How many errors it was known to leave.
    remaining: int

    @property
    def is_alone(self) -> bool:
        """Whether the commit is still qflow's own. A squash keeps the trailers, but under someone else's subject."""
        subject, _, body = self.commit.message.strip().partition("\n")
        ours = all(line.startswith(("- ", "Qflow-", "Signed-off-by: ")) for line in body.split("\n") if line)
        return ours and "[auto-fix attempt " in subject and len(self.commit.parents) == 1

    @property
    def changes(self) -> list[str]:
        return [line.removeprefix("- ") for line in self.commit.message.split("\n") if line.startswith("- ")]


@dataclass(frozen=True)
class History:
    commits: Sequence[Commit]
    attempts: tuple[Attempt, ...]
    #: Fingerprints of the fixes that were reverted, by qflow or by hand.
    forbidden: frozenset[str]

    @classmethod
    def read(cls, commits: Sequence[Commit]) -> Self:
        attempts = tuple(attempt for commit in commits for attempt in _attempts(commit))
        by_hand = {sha for commit in commits for sha in _REVERTED_BY_HAND.findall(commit.message)}
        forbidden = {mark for commit in commits for value in _values(commit, FORBIDS) for mark in value.split()}
        forbidden.update(*(attempt.fingerprints for attempt in attempts if attempt.commit.sha in by_hand))
        return cls(commits, attempts, frozenset(forbidden))

    def at(self, sha: str) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.commit.sha == sha), None)

    def last_standing(self) -> Attempt | None:
        """The newest attempt that has not been reverted."""
        return next((one for one in reversed(self.attempts) if not one.fingerprints <= self.forbidden), None)

    def carrying(self, key: str, value: object) -> Commit | None:
        return next((commit for commit in self.commits if str(value) in _values(commit, key)), None)

    def run_behind(self, sha: str) -> int:
        """The failed run that a fix or a roll-back answered, or 0 for anyone else's commit."""
        return next((_number(run) for commit in self.commits if commit.sha == sha for run in _values(commit, RUN)), 0)

    def used(self, kind: ErrorType, green_run: int = 0) -> int:
        """Attempts of one type since a green run. Run ids only grow, and unlike commit ids they survive a rebase."""
        return sum(kind in one.types and (not green_run or one.run_id > green_run) for one in self.attempts)


def subject(fixes: Iterable[AppliedFix], number: int, limit: int) -> str:
    *others, last = _words(fixes)
    kinds = f"{', '.join(others)} and {last}" if others else last
    return f"fix: repair {kinds} errors [auto-fix attempt {number}/{limit}]"


def trailers(fixes: Sequence[AppliedFix], number: int, limit: int, run_id: int, remaining: int) -> Trailers:
    return [
        (ATTEMPT, f"{number}/{limit}"),
        (TYPES, " ".join(_words(fixes))),
        (RUN, str(run_id)),
        (FIXES, " ".join(sorted({fix.fingerprint for fix in fixes}))),
        (REMAINING, str(remaining)),
    ]


def _words(fixes: Iterable[AppliedFix]) -> list[str]:
    kinds = {fix.type for fix in fixes}
    return [kind.word for kind in ErrorType if kind in kinds]


def _values(commit: Commit, key: str) -> list[str]:
    return [value for name, value in read_trailers(commit.message) if name == key]


def _attempts(commit: Commit) -> list[Attempt]:
    """Commits that were squashed together leave several sets of trailers in one message."""
    groups: list[dict[str, str]] = []
    for key, value in read_trailers(commit.message):
        if key == ATTEMPT:
            groups.append({})
        elif groups:
            groups[-1][key] = value
    return [
        Attempt(
            commit,
            frozenset(kind for kind in ErrorType if kind.word in group.get(TYPES, "").split()),
            _number(group.get(RUN, "")),
            frozenset(group.get(FIXES, "").split()),
            _number(group.get(REMAINING, "")),
        )
        for group in groups
    ]


def _number(text: str) -> int:
    return int(text[:20]) if text.isdecimal() else 0
