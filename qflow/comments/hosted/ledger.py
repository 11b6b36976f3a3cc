"""What earlier runs did on this pull request: kept in commit trailers, and in the hidden state of our comment."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from qflow.comments.classification import CommentId
from qflow.comments.edits.plan_edit import digest
from qflow.comments.outcome import AppliedEdit, CommentOutcome, CommentStatus
from qflow.github.pulls import Commit
from qflow.workspace.messages import Trailers, read_trailers

COMMENT_TRAILER = "Qflow-Comment"
OPEN_TRAILER = "Qflow-Still-Open"
_SUMMARY = re.compile(r"^- Comment (\d+): (.*)$", re.MULTILINE)
_EARLIER_FIX = "Made the edit."


class Offer(NamedTuple):
    comment: CommentId
    digest: str
    # Approvals that were waiting when the offer was made, and so cannot mean it.
    earlier_orders: list[int]


@dataclass
class ProposalState:
    # P1 is the first.
    proposals: list[Offer] = field(default_factory=list)
    # The commit for each applied comment. Unlike a trailer, this outlives a squash.
    commits: dict[str, str] = field(default_factory=dict)
    drafts: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, state: Mapping[str, Any]) -> "ProposalState":
        proposals = [Offer(*offer) for offer in state.get("proposals", [])]
        return cls(proposals, dict(state.get("commits", {})), dict(state.get("drafts", {})))

    def state(self) -> dict[str, Any]:
        return {"proposals": self.proposals, "commits": self.commits, "drafts": self.drafts}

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

    def id_of(self, outcome: CommentOutcome) -> str | None:
        edits = [offer.digest for offer in self.proposals]
        return f"P{edits.index(_edit(outcome)) + 1}" if _edit(outcome) in edits else None

    def comment_of(self, proposal_id: str) -> CommentId:
        return self.proposals[int(proposal_id[1:]) - 1].comment

    def was_shown(self, proposal_id: str, order: int) -> bool:
        """Whether the proposal was there when this approval was written, so that its writer could have read it."""
        number = int(proposal_id[1:]) if re.fullmatch(r"P[1-9]\d{0,5}", proposal_id) else 0
        return 0 < number <= len(self.proposals) and order not in self.proposals[number - 1].earlier_orders

    def number(self, outcomes: Sequence[CommentOutcome], orders: Sequence[int]) -> list[CommentOutcome]:
        """Gives each proposal that has an edit its id: the one it had, or a new one if its text is new."""
        numbered = []
        for outcome in outcomes:
            if outcome.status is CommentStatus.PROPOSED and outcome.change:
                if self.id_of(outcome) is None:
                    self.proposals.append(Offer(outcome.comment.id, _edit(outcome), list(orders)))
                outcome = replace(outcome, proposal_id=self.id_of(outcome))
            numbered.append(outcome)
        return numbered


def displaced(commits: Iterable[Commit]) -> frozenset[CommentId]:
    return frozenset(id for commit in commits for id in _ids(commit, OPEN_TRAILER))


def _ids(commit: Commit, trailer: str) -> list[int]:
    return [int(value) for key, value in read_trailers(commit.message) if key == trailer and value.isdecimal()]


def commit_message(
    outcomes: Sequence[CommentOutcome], approvers: Iterable[str], still_open: Iterable[CommentId]
) -> tuple[str, list[str], Trailers]:
    """The subject, the list of changes and the trailers, for outcomes that are `READY`."""
    subject = f"Apply {len(outcomes)} review comment{'s' * (len(outcomes) > 1)}"
    changes = [f"Comment {outcome.comment.id}: {outcome.summary}" for outcome in outcomes]
    trailers = [(COMMENT_TRAILER, str(outcome.comment.id)) for outcome in outcomes]
    trailers += [(OPEN_TRAILER, str(id)) for id in still_open]
    return subject, changes, trailers + [("Qflow-Approved-By", login) for login in dict.fromkeys(approvers)]


def _edit(outcome: CommentOutcome) -> str:
    return digest(outcome.comment.id, outcome.comment.path, outcome.preview)
