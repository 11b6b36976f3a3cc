"""The input of a run (a review) and its result for each comment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from qflow.comments.classification import Classification, CommentId, PlanComment
from qflow.comments.edits.anchor import Anchor
from qflow.comments.edits.plan_edit import PlanEdit
from qflow.comments.research.evidence import Answer

BY_MODEL = "A language model wrote this."


@dataclass(frozen=True)
class AppliedEdit:
    """An edit that has landed."""

    summary: str
    commit: str | None = None


@dataclass(frozen=True)
class PlanReview:
    comments: Sequence[PlanComment]
    anchors: Mapping[CommentId, Anchor] = field(default_factory=dict)
    # What earlier runs applied.
    fixes: Mapping[CommentId, AppliedEdit] = field(default_factory=dict)
    # Open comments whose lines an earlier run changed for another comment, which makes them look outdated.
    displaced: frozenset[CommentId] = frozenset()
    # In place of the repository's AGENTS.md.
    rules: str | None = None


class CommentStatus(StrEnum):
    NEEDS_PERSON = "needs-person"
    # An auto-fix that the author has to write.
    NEEDS_AUTHOR = "needs-author"
    PROPOSED = "proposed"
    # An edit that passed its checks, but that this run has not written.
    READY = "ready"
    FIXED = "fixed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class CommentOutcome:
    judgement: Classification
    status: CommentStatus
    # Why it was not applied, or what is left to do.
    note: str = ""
    change: PlanEdit | None = None
    preview: tuple[str, ...] = ()
    answer: Answer | None = None
    by_model: bool = False
    proposal_id: str | None = None
    fix: AppliedEdit | None = None
    # Whether this run made the edit.
    applied: bool = False

    @property
    def comment(self) -> PlanComment:
        return self.judgement.comment

    @property
    def summary(self) -> str | None:
        """What its edit does and what that leaves to do, in sentences."""
        if self.fix or not self.change:
            return self.fix.summary if self.fix else None
        done = self.change.summary[:1].upper() + self.change.summary[1:]
        return " ".join(
            filter(None, [done if done.endswith(".”") else f"{done}.", BY_MODEL * self.by_model, self.change.remainder])
        )
