"""The edits of a review that were not written, as offers."""

from collections.abc import Iterable, Iterator

from qflow.comments.outcome import CommentOutcome, CommentStatus
from qflow.comments.report import why
from qflow.comments.repository import PlanRepository
from qflow.landing.offers import OfferedEdit


def offered_edits(outcomes: Iterable[CommentOutcome], repository: PlanRepository) -> Iterator[OfferedEdit]:
    for outcome in outcomes:
        comment, is_proposal = outcome.comment, outcome.status is CommentStatus.PROPOSED
        # A reviewer's own suggestion already has its button.
        if not (is_proposal or outcome.status is CommentStatus.READY) or "```suggestion" in comment.body:
            continue
        if outcome.change and outcome.summary and (plan := repository.read(comment.path or "")):
            old, new = (one.source.encode(errors="replace") for one in (plan, plan.edited(outcome.change.splices)))
            asked = f"For {comment.author}'s comment{f' ({outcome.proposal_id})' if outcome.proposal_id else ''}."
            yield OfferedEdit(
                outcome.summary, f"{asked} {why(outcome)}" if is_proposal else asked, {plan.path: (old, new)}
            )
