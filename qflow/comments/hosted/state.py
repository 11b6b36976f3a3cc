"""What earlier runs did on this pull request: kept in commit trailers, and in the hidden state of our comment."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from qflow.comments.classification import CommentId
from qflow.comments.edits.plan_edit import digest
from qflow.comments.hosted.plan_findings import is_finding
from qflow.comments.outcome import AppliedEdit, CommentOutcome, CommentStatus
from qflow.github.pulls import Commit
from qflow.landing.branch import APPROVER_TRAILER, NewCommit
from qflow.landing.orders import Order
from qflow.landing.proposals import ProposalIds
from qflow.report.console import count

COMMENT_TRAILER = "Qflow-Comment"
OPEN_TRAILER = "Qflow-Still-Open"
_SUMMARY = re.compile(r"^- Comment (\d+): (.*)$", re.MULTILINE)
_EARLIER_FIX = "Made the edit."


@dataclass
class ProposalState:
    ids: ProposalIds
    # The commit for each applied comment. Unlike a trailer, this outlives a squash.
    commits: dict[str, str] = field(default_factory=dict)
    drafts: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, state: Mapping[str, Any]) -> "ProposalState":
        ids = ProposalIds.read("P", state.get("proposals", []))
        return cls(ids, dict(state.get("commits", {})), dict(state.get("drafts", {})))

    def state(self) -> dict[str, Any]:
        return {"proposals": self.ids.edits, "commits": self.commits, "drafts": self.drafts}

    def fixes(self, commits: Iterable[Commit]) -> dict[CommentId, AppliedEdit]:
        found: dict[CommentId, AppliedEdit] = {
            int(id): AppliedEdit(_EARLIER_FIX, sha) for id, sha in self.commits.items()
        }
        for commit in commits:
            summaries = dict(_SUMMARY.findall(commit.message))
            found |= {
                id: AppliedEdit(summaries.get(str(id), _EARLIER_FIX), commit.sha)
                for id in _ids(commit, COMMENT_TRAILER)
            }
        return found

    def number(self, outcomes: Sequence[CommentOutcome], waiting: Sequence[Order]) -> list[CommentOutcome]:
        """Gives each proposal that has an edit its id."""
        return [
            replace(outcome, proposal_id=self.ids.assign(outcome.comment.id, edit_digest(outcome), waiting))
            if outcome.status is CommentStatus.PROPOSED and outcome.change
            else outcome
            for outcome in outcomes
        ]


def displaced(commits: Iterable[Commit]) -> frozenset[CommentId]:
    return frozenset(id for commit in commits for id in _ids(commit, OPEN_TRAILER))


def _ids(commit: Commit, trailer: str) -> list[int]:
    return [int(value) for value in commit.trailers(trailer) if value.isdecimal()]


def new_commit(
    files: Mapping[str, bytes],
    outcomes: Sequence[CommentOutcome],
    approvers: Iterable[str],
    still_open: Iterable[CommentId],
) -> NewCommit:
    """For outcomes that are `READY`."""
    comments = [outcome for outcome in outcomes if not is_finding(outcome.comment.id)]
    corrections = [outcome for outcome in outcomes if is_finding(outcome.comment.id)]
    parts = (
        count(len(made), noun)
        for made, noun in ((comments, "review comment"), (corrections, "plan correction"))
        if made
    )
    subject = f"Apply {' and '.join(parts)}"
    changes = [f"Comment {outcome.comment.id}: {outcome.summary}" for outcome in comments]
    changes += [f"{outcome.comment.path}: {outcome.summary}" for outcome in corrections]
    trailers = [(COMMENT_TRAILER, str(outcome.comment.id)) for outcome in comments]
    trailers += [(OPEN_TRAILER, str(id)) for id in still_open if not is_finding(id)]
    trailers += [(APPROVER_TRAILER, login) for login in dict.fromkeys(approvers)]
    return NewCommit(files, subject, changes, trailers)


def edit_digest(outcome: CommentOutcome) -> str:
    return digest(outcome.comment.id, outcome.comment.path, outcome.preview)
