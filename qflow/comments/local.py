"""`qflow classify-comments FILE`."""

import gc
import os

from qflow.comments.config import Config
from qflow.comments.drafts import Drafter
from qflow.comments.input_file import read_review
from qflow.comments.journal import Journal
from qflow.comments.merge import marked_fixed, merge_edits
from qflow.comments.repository import PlanRepository
from qflow.comments.research.researcher import Researcher
from qflow.comments.result import CommentsResult
from qflow.comments.triage import Triage
from qflow.llm.gateway import open_gateway
from qflow.report.console import say
from qflow.settings import Settings
from qflow.workspace.files import inside, write_atomically


def run(settings: Settings) -> CommentsResult:
    assert settings.file
    # Nearly all that a run allocates lives until it ends, so frequent collections would find nothing.
    gc.set_threshold(2_000_000)
    repository = PlanRepository(settings.root, Config.parse(settings.config))
    journal = Journal(repository)
    review = journal.recall(read_review(settings.file))
    paths = {comment.path for comment in review.comments if comment.path}
    if settings.fix and paths and not any(os.path.lexists(settings.root / path) for path in paths):
        say(f"note: no commented file is under {settings.root}; name the plans' repository with `--root`")
    researcher = Researcher(repository)
    triage = Triage(review, repository, researcher, Drafter(open_gateway(settings), repository))
    outcomes, files = merge_edits(triage.outcomes(), repository)
    if files and settings.fix and not settings.dry_run:
        outcomes = marked_fixed(outcomes)
        journal.record(review, outcomes, files)
        for path, content in files.items():
            write_atomically(inside(repository.root, path), content)
    held = "This was a dry run." if settings.dry_run else "`--fix` applies these."
    return CommentsResult(outcomes, held, researcher.notes)
