"""Whose edits are applied unasked, and what `/qflow approve` does with the rest."""

from collections.abc import Container, Sequence
from dataclasses import replace

from qflow.comments.hosted.state import edit_digest
from qflow.comments.outcome import CommentOutcome, CommentStatus
from qflow.comments.report import CommentLinks
from qflow.github.people import can_write
from qflow.job import Job
from qflow.landing.orders import Order
from qflow.landing.proposals import ProposalIds
from qflow.report.markdown import Block, Bullets, escape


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


def hold_all(outcomes: Sequence[CommentOutcome], reason: str) -> list[CommentOutcome]:
    return [
        replace(outcome, status=CommentStatus.PROPOSED, note=reason)
        if outcome.status is CommentStatus.READY
        else outcome
        for outcome in outcomes
    ]


def grant(outcomes: Sequence[CommentOutcome], approved: Container[str], ids: ProposalIds) -> list[CommentOutcome]:
    """Makes the approved proposals `READY`, if they still read as they did when they were approved."""
    return [
        replace(outcome, status=CommentStatus.READY, note="", proposal_id=ids.find(edit_digest(outcome)))
        if outcome.status is CommentStatus.PROPOSED and outcome.change and edit_digest(outcome) in approved
        else outcome
        for outcome in outcomes
    ]


def answer(order: Order, outcomes: Sequence[CommentOutcome], ids: ProposalIds, held: str, links: CommentLinks) -> Block:
    by_comment = {outcome.comment.id: outcome for outcome in outcomes}

    def fate(id: str) -> str:
        if not (edit := ids.shown(id, order)):
            return "There was no such proposal when this was written."
        outcome = by_comment.get(edit.subject)
        if outcome and outcome.fix and outcome.fix.commit and outcome.proposal_id in (id, None):
            return f"{escape(outcome.fix.summary)} {links.commit(outcome.fix.commit)}"
        if outcome and outcome.proposal_id == id:
            return f"Not applied. {held}" if outcome.change else f"Not applied: {escape(outcome.note)}."
        if outcome and outcome.proposal_id:
            return f"Not applied: its text has changed, and it is now {outcome.proposal_id}."
        return "Not applied: its comment or its line has changed since."

    return ids.refusal(order) or Bullets([f"**{id}:** {fate(id)}" for id in order.command.arguments])
