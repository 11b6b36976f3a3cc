"""Reads which of a branch's commits are this pull request's own attempts and reverts."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from qflow.ci import attempts
from qflow.ci.attempts import History
from qflow.github import pulls, runs
from qflow.github.errors import ApiError
from qflow.github.pulls import Commit, PullRequest
from qflow.landing.branch import PULL_TRAILER
from qflow.landing.reverts import reverted_by_hand

if TYPE_CHECKING:
    from qflow.github.client import GitHub


def read_history(github: GitHub, pull: PullRequest) -> History:
    commits = [] if pull.is_fork else pulls.commits(github, pull)
    reverted = [commit for commit in reverted_by_hand(github, commits) if commit.trailers(attempts.FIXES)]
    foreign = {commit.sha for commit in (*commits, *reverted) if _is_foreign(github, pull, commit)}
    # Version 1 did not say on which pull request a revert was made, so it goes with the fix that it took back.
    foreign |= {commit.sha for commit in commits if foreign.intersection(commit.trailers(attempts.REVERTS))}
    return History.read(commits, reverted, foreign)


def _is_foreign(github: GitHub, pull: PullRequest, commit: Commit) -> bool:
    """Whether qflow made it for another pull request, which was then merged into this branch."""
    if numbers := commit.trailers(PULL_TRAILER):
        return str(pull.number) not in numbers
    # Version 1 named only the failed run. One that has expired counts, as it always did.
    for run_id in filter(str.isdecimal, commit.trailers(attempts.RUN)[:1]):
        with suppress(ApiError):
            return runs.get(github, int(run_id)).branch != pull.head_ref
    return False
