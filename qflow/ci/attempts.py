"""qflow's earlier commits on a pull request, as their trailers record them."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from qflow.ci.failure import ErrorType
from qflow.ci.repair.result import AppliedFix
from qflow.github.pulls import Commit
from qflow.report.console import series
from qflow.workspace.messages import Trailers, read_trailers

ATTEMPT = "Qflow-Attempt"
TYPES = "Qflow-Types"
RUN = "Qflow-Run"
FIXES = "Qflow-Fixes"
REMAINING = "Qflow-Remaining"
COMMAND = "Qflow-Command"
REVERTS = "Qflow-Reverts"
FORBIDS = "Qflow-Forbids"
BASE = "Qflow-Base"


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
        return is_qflows(self.commit) and "[auto-fix attempt " in self.commit.subject


@dataclass(frozen=True)
class History:
    commits: Sequence[Commit]
    attempts: tuple[Attempt, ...]
    #: Fingerprints of the fixes that were reverted, by qflow or by hand.
    forbidden: frozenset[str]

    @classmethod
    def read(cls, commits: Sequence[Commit], reverted: Iterable[Commit] = (), foreign: Container[str] = ()) -> Self:
        """`reverted` are those that people took back. `foreign` are the ids of those made for other pull requests."""
        own = [commit for commit in commits if commit.sha not in foreign]
        marks = [value for commit in own for value in commit.trailers(FORBIDS)]
        marks += [value for commit in reverted if commit.sha not in foreign for value in commit.trailers(FIXES)]
        attempts = tuple(attempt for commit in own for attempt in _attempts(commit))
        return cls(commits, attempts, frozenset(" ".join(marks).split()))

    def since_last_person(self, head: str) -> list[str]:
        """The head, and its ancestors as far as the newest commit that qflow did not make."""
        by_id, found = {commit.sha: commit for commit in self.commits}, [head]
        while (commit := by_id.get(found[-1])) and is_qflows(commit):
            found.append(commit.parents[0])
        return found

    def answers(self, run_id: int) -> list[Attempt]:
        """The attempts at a failed run that have not been reverted."""
        return [one for one in self.attempts if one.run_id == run_id and not one.fingerprints <= self.forbidden]

    def at(self, sha: str) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.commit.sha == sha), None)

    def last_standing(self) -> Attempt | None:
        """The newest attempt that has not been reverted."""
        return next((one for one in reversed(self.attempts) if not one.fingerprints <= self.forbidden), None)

    def carrying(self, key: str, value: object) -> Commit | None:
        return next((commit for commit in self.commits if str(value) in commit.trailers(key)), None)

    def run_behind(self, sha: str) -> int:
        """The failed run that a fix or a roll-back answered, or 0 for anyone else's commit."""
        return next((_number(run) for commit in self.commits if commit.sha == sha for run in commit.trailers(RUN)), 0)

    def used(self, kind: ErrorType, green_run: int = 0) -> int:
        """Attempts of one type since a green run. Run ids only grow, and unlike commit ids they survive a rebase."""
        return sum(kind in one.types and (not green_run or one.run_id > green_run) for one in self.attempts)


def is_qflows(commit: Commit) -> bool:
    """Whether any mode of qflow made it, alone. A squash keeps the trailers, but under someone else's subject."""
    body = [line for line in commit.message.strip().split("\n")[1:] if line]
    is_plain = all(line.startswith(("- ", "Qflow-", "Signed-off-by: ")) for line in body)
    return is_plain and any(line.startswith("Qflow-") for line in body) and len(commit.parents) == 1


def subject(fixes: Iterable[AppliedFix], number: int, limit: int) -> str:
    return f"fix: repair {series(_words(fixes))} errors [auto-fix attempt {number}/{limit}]"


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
