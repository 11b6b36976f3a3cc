"""The result of classify-comments."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from qflow.comments import report
from qflow.comments.classification import CommentRoute
from qflow.comments.classify.consolidate import classification
from qflow.comments.outcome import CommentOutcome, CommentStatus
from qflow.report.markdown import Document
from qflow.report.result import Annotation


@dataclass(frozen=True)
class CommentsResult:
    outcomes: Sequence[CommentOutcome]
    #: Why edits that are ready were not written, as Markdown.
    held: str = ""
    notes: Sequence[str] = ()
    links: report.CommentLinks = field(default_factory=report.CommentLinks)
    commit: str | None = None

    @property
    def failed(self) -> bool:
        return False

    def data(self) -> Mapping[str, Any]:
        block = classification([outcome.judgement for outcome in self.outcomes])
        answers = {outcome.comment.id: outcome.answer for outcome in self.outcomes}
        for entry in block["propose_fix"]:
            if answer := answers[entry["comment_id"]]:
                entry |= {"proposed_text": answer.text, "confidence": answer.confidence}
                entry["research_sources"] = answer.citations()
                entry["context"]["reasoning"] = answer.reasoning
        comments = [_entry(outcome) for outcome in self.outcomes]
        return {"classification": block, "comments": comments, "commit": self.commit, "notes": list(self.notes)}

    def text(self) -> str:
        return report.text(self.outcomes, self.held, self.notes)

    def document(self) -> Document:
        return report.document(self.outcomes, self.held, self.notes, self.links)

    def annotations(self) -> Sequence[Annotation]:
        waiting = (outcome for outcome in self.outcomes if outcome.status is CommentStatus.NEEDS_PERSON)
        return [
            Annotation("notice", report.why(each), "Needs a person", each.comment.path, each.comment.line)
            for each in waiting
        ]

    def outputs(self) -> Mapping[str, object]:
        totals = Counter(outcome.judgement.route for outcome in self.outcomes)
        return {
            "auto-fixable": totals[CommentRoute.AUTO_FIX],
            "propose-fix": totals[CommentRoute.PROPOSE_FIX],
            "needs-human": totals[CommentRoute.NEEDS_HUMAN],
            "commit": self.commit or "",
        }


def _entry(outcome: CommentOutcome) -> dict[str, Any]:
    judgement = outcome.judgement
    return {
        "id": outcome.comment.id,
        "route": judgement.route,
        "category": judgement.category,
        "rule": judgement.rule,
        "section": judgement.section,
        "applied": outcome.applied,
        "status": outcome.status,
        "path": outcome.comment.path,
        "line": outcome.comment.line,
        "reason": judgement.reason,
        "edit": outcome.summary,
        "note": outcome.note or None,
        "proposal": outcome.proposal_id,
        "written_by_model": outcome.by_model,
    }
