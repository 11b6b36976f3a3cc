"""Whose edits are applied unasked, and what `/qflow approve` does with the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from qflow.comments import commands
from qflow.comments.hosted.ledger import ProposalState
from qflow.comments.outcome import CommentOutcome, CommentStatus
from qflow.comments.report import CommentLinks
from qflow.github.people import can_write
from qflow.github.reviews import Remark
from qflow.job import Job
from qflow.report.markdown import Block, Bullets, Document, code, escape, link

_MOST_IDS = 100


@dataclass(frozen=True)
class Approval:
    order: Remark
    ids: Sequence[str] = ()
    # Why the whole command is refused.
    refusal: str = ""


def hold_untrusted(job: Job, bots: Sequence[str], outcomes: Sequence[CommentOutcome]) -> list[CommentOutcome]:
    """Edits become proposals unless they come from a writer or from a bot that the config names."""
    trusted = {f"{name.lower().removesuffix('[bot]')}[bot]" for name in bots}

    def checked(outcome: CommentOutcome) -> CommentOutcome:
        sources = (
            filter(None, (outcome.comment, outcome.judgement.repeats)) if outcome.status is CommentStatus.READY else ()
        )
        for author in (source.author for source in sources):
            if author.lower() not in trusted and not can_write(job.github, author):
                reason = "is not among the config's bots" if author.endswith("[bot]") else "has no write access"
                return replace(outcome, status=CommentStatus.PROPOSED, note=f"{author} {reason}")
        return outcome

    return [checked(outcome) for outcome in outcomes]


def read_approval(job: Job, order: Remark) -> Approval:
    ids = commands.approved(order.body)[:_MOST_IDS]
    if not can_write(job.github, order.author):
        return Approval(order, refusal="Only someone with write access to this repository can approve proposals.")
    # "P1 but not P2" must not approve P2.
    if not all(re.fullmatch(r"P\d+", id) for id in ids):
        return Approval(order, refusal="Nothing was applied. Give only ids, as in `/qflow approve P1 P3`.")
    return Approval(order, ids)


def grant(
    outcomes: Sequence[CommentOutcome], approvals: Sequence[Approval], ledger: ProposalState
) -> list[CommentOutcome]:
    """Makes the approved proposals `READY`, if they still read as they did when they were approved."""
    ids = {id for approval in approvals for id in approval.ids if ledger.was_shown(id, approval.order.id)}
    return [
        replace(outcome, status=CommentStatus.READY, note="", proposal_id=ledger.id_of(outcome))
        if outcome.status is CommentStatus.PROPOSED and outcome.change and ledger.id_of(outcome) in ids
        else outcome
        for outcome in outcomes
    ]


def answer(
    approval: Approval, outcomes: Sequence[CommentOutcome], ledger: ProposalState, held: str, links: CommentLinks
) -> Document:
    by_comment = {outcome.comment.id: outcome for outcome in outcomes}

    def fate(id: str) -> str:
        if not ledger.was_shown(id, approval.order.id):
            return "There was no such proposal when this was written."
        outcome = by_comment.get(ledger.comment_of(id))
        if outcome and outcome.fix and outcome.fix.commit and outcome.proposal_id in (id, None):
            return f"{escape(outcome.fix.summary)} {links.commit(outcome.fix.commit)}"
        if outcome and outcome.proposal_id == id:
            return f"Not applied. {held}" if outcome.change else f"Not applied: {escape(outcome.note)}."
        if outcome and outcome.proposal_id:
            return f"Not applied: its text has changed, and it is now {outcome.proposal_id}."
        return "Not applied: its comment or its line has changed since."

    asked = link(code(f"/qflow approve {' '.join(commands.approved(approval.order.body))}", 100), approval.order.url)
    body: Block = approval.refusal or Bullets([f"**{id}:** {fate(id)}" for id in approval.ids])
    return Document([f"> {asked}", body])
