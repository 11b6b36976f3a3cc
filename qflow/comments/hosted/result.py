"""The result on a pull request: the triage of its comments, and what it introduces into its plans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qflow.comments.plan_review.result import PlanReviewResult, findings_blocks
from qflow.comments.plan_review.review import PlanFinding
from qflow.comments.result import CommentsResult
from qflow.report.console import count
from qflow.report.markdown import Document
from qflow.report.result import Annotation


@dataclass(frozen=True)
class PullTriageResult(CommentsResult):
    findings: Sequence[PlanFinding] = ()

    def data(self) -> Mapping[str, Any]:
        return {**super().data(), "findings": PlanReviewResult(self.findings).data()["findings"]}

    def text(self) -> str:
        return "\n\n".join([*PlanReviewResult(self.findings).diagnostics(), super().text()])

    def document(self) -> Document:
        found = (
            f"This pull request introduces {count(len(self.findings), 'finding') if self.findings else 'no findings'}."
        )
        blocks = findings_blocks(self.findings, f"{self.links.repository}/blob/{self.links.head}")
        if not self.outcomes:
            return Document([f"**qflow plan review:** {found}", *blocks])
        return Document([*super().document().blocks, *(["### Plan review", found, *blocks] if self.findings else [])])

    def annotations(self) -> Sequence[Annotation]:
        return [*super().annotations(), *PlanReviewResult(self.findings).annotations()]

    def outputs(self) -> Mapping[str, object]:
        return {**super().outputs(), **PlanReviewResult(self.findings).outputs()}
