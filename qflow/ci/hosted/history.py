"""Reads which of a branch's commits are this pull request's own attempts and reverts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from qflow.ci import attempts
from qflow.ci.attempts import History
from qflow.github import pulls, runs
from qflow.github.errors import ApiError
from qflow.github.pulls import Commit, PullRequest
from qflow.landing.branch import PULL_TRAILER

if TYPE_CHECKING:
    from qflow.github.client import GitHub

_MOST_LOOKED_UP = 20


def read_history(github: GitHub, pull: PullRequest) -> History:
    commits = [] if pull.is_fork else pulls.commits(github, pull)
    reverted = [commit for commit in _reverted_by_hand(github, commits) if attempts.values(commit, attempts.FIXES)]
    foreign = {commit.sha for commit in (*commits, *reverted) if _is_foreign(github, pull, commit)}
    # Version 1 did not say on which pull request a revert was made, so it goes with the fix that it took back.
    foreign |= {commit.sha for commit in commits if foreign.intersection(attempts.values(commit, attempts.REVERTS))}
    return History.read(commits, reverted, foreign)


def _reverted_by_hand(github: GitHub, commits: Sequence[Commit]) -> Iterator[Commit]:
    """A revert's message names the id from before any rebase. GitHub keeps that commit."""
    present = {commit.sha: commit for commit in commits}
    named = list(dict.fromkeys(sha for commit in commits for sha in attempts.reverted_by(commit)))
    yield from (present[sha] for sha in named if sha in present)
    if any(attempts.values(commit, attempts.FIXES) for commit in commits):
        for sha in [sha for sha in named if sha not in present][-_MOST_LOOKED_UP:]:
            if found := pulls.find_commit(github, sha):
                yield found
            else:
                yield from (commit for commit in commits if _is_reverted_by_subject(commit, commits))


def _is_reverted_by_subject(commit: Commit, commits: Sequence[Commit]) -> bool:
    """For a commit that was rebased before it was ever pushed under the id that its revert names."""
    return any(later.subject == f'Revert "{commit.subject}"' for later in commits)


def _is_foreign(github: GitHub, pull: PullRequest, commit: Commit) -> bool:
    """Whether qflow made it for another pull request, which was then merged into this branch."""
    if numbers := attempts.values(commit, PULL_TRAILER):
        return str(pull.number) not in numbers
    # Version 1 named only the failed run. One that has expired counts, as it always did.
    for run_id in filter(str.isdecimal, attempts.values(commit, attempts.RUN)[:1]):
        with suppress(ApiError):
            return runs.get(github, int(run_id)).branch != pull.head_ref
    return False
