"""`qflow classify-comments FILE`."""

import os
from collections.abc import Sequence
from dataclasses import replace

from qflow.comments.config import Config
from qflow.comments.drafts import Drafter
from qflow.comments.input_file import read_review
from qflow.comments.journal import Journal
from qflow.comments.merge import marked_fixed, merge_edits
from qflow.comments.outcome import CommentOutcome, CommentStatus
from qflow.comments.repository import PlanRepository
from qflow.comments.research.researcher import Researcher
from qflow.comments.result import CommentsResult
from qflow.comments.triage import Triage
from qflow.errors import QflowError
from qflow.llm.gateway import open_gateway
from qflow.report.console import say
from qflow.settings import Settings
from qflow.workspace.files import inside, write_atomically


def run(settings: Settings) -> CommentsResult:
    assert settings.file
    repository = PlanRepository(settings.root, Config.parse(settings.config))
    journal = Journal(repository)
    review = journal.recall(read_review(settings.file))
    paths = {comment.path for comment in review.comments if comment.path}
    if settings.fix and paths and not any(os.path.lexists(settings.root / path) for path in paths):
        say(f"note: no commented file is under {settings.root}; name the plans' repository with `--root`")
    researcher = Researcher(repository)
    triage = Triage(review, repository, researcher, Drafter(open_gateway(settings), repository))
    outcomes, files = merge_edits(_with_approved(triage.outcomes(), settings.approved or ()), repository)
    if files and settings.fix and not settings.dry_run:
        outcomes = marked_fixed(outcomes)
        journal.record(review, outcomes, files)
        for path, content in files.items():
            write_atomically(inside(repository.root, path), content)
    held = "This was a dry run." if settings.dry_run else "`--fix` applies these."
    return CommentsResult(outcomes, held, researcher.notes)


def _with_approved(outcomes: Sequence[CommentOutcome], ids: Sequence[str]) -> list[CommentOutcome]:
    offered = {str(each.comment.id) for each in outcomes if each.status is CommentStatus.PROPOSED and each.change}
    done = {str(each.comment.id) for each in outcomes if each.status in (CommentStatus.READY, CommentStatus.FIXED)}
    if unknown := next((id for id in ids if id not in offered | done), None):
        raise QflowError(
            f"comment {unknown} has no proposal to approve", "run without `--approve` to see the proposals"
        )
    return [
        replace(each, status=CommentStatus.READY, note="") if str(each.comment.id) in offered & set(ids) else each
        for each in outcomes
    ]
