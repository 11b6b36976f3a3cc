"""Finds the commits that people have taken back on a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from qflow.github import pulls
from qflow.github.pulls import Commit

if TYPE_CHECKING:
    from qflow.github.client import GitHub

_MOST_LOOKED_UP = 20
_NAMED = re.compile(r"^This reverts commit ([0-9a-f]{7,64})", re.M)


def reverted_by_hand(github: GitHub, commits: Sequence[Commit]) -> Iterator[Commit]:
    """A revert's message names the id from before any rebase. GitHub keeps that commit."""
    looked_up = 0
    for index, revert in reversed(list(enumerate(commits))):
        found = []
        for sha in _NAMED.findall(revert.message):
            if present := [commit for commit in commits if commit.sha.startswith(sha)]:
                found += present
            elif (looked_up := looked_up + 1) <= _MOST_LOOKED_UP:
                found += filter(None, [pulls.find_commit(github, sha)])
        if not found and revert.subject.startswith("Revert "):
            # The message names no id, or one that was rebased before it was ever pushed.
            found = [commit for commit in commits[:index] if revert.subject == f'Revert "{commit.subject}"']
        yield from found
