"""A review, in the forms that the fronts ask for. Each form is imported only when it is wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from qflow.report.result import Annotation
from qflow.suites.findings import Finding, Severity
from qflow.suites.review.outcome import FixRecord, SuiteReview

if TYPE_CHECKING:
    from qflow.report.markdown import Block, Document
    from qflow.suites.report.document import Locate

_MOST_ANNOTATIONS = 50


@dataclass(frozen=True)
class ReviewResult:
    review: SuiteReview
    locate: "Locate | None" = None
    details: bool = False

    @property
    def failed(self) -> bool:
        return self.review.failed

    def data(self) -> Mapping[str, Any]:
        from qflow.suites.report.data import data_of

        return data_of(self.review)

    def text(self) -> str:
        from qflow.suites.report.text import text_of

        return text_of(self.review, self.details)

    def document(self, fixes: Sequence[FixRecord] | None = None) -> "Document":
        """Given `fixes`, it lists only those."""
        from qflow.report.markdown import Document
        from qflow.suites.report.document import fix_blocks

        opening, closing = self._around_fixes
        return Document(
            [*opening, *fix_blocks(self.review if fixes is None else replace(self.review, fixes=fixes)), *closing]
        )

    @cached_property
    def _around_fixes(self) -> tuple[list["Block"], list["Block"]]:
        """Built once for both the comment and the job summary."""
        from qflow.suites.report.document import closing_blocks, opening_blocks

        return opening_blocks(self.review, self.locate), closing_blocks(self.review, self.locate)

    def sarif(self) -> Mapping[str, Any]:
        from qflow.suites.report.sarif import sarif_of

        return sarif_of(self.review)

    def annotations(self) -> Sequence[Annotation]:
        ranked = sorted(self.review.findings, key=lambda finding: (not finding.introduced, -finding.severity))
        return [self._annotation(finding) for finding in ranked[:_MOST_ANNOTATIONS]]

    def outputs(self) -> Mapping[str, object]:
        review = self.review
        return {"verdict": review.verdict, "findings": len(review.findings), "commit": review.commit}

    def _annotation(self, finding: Finding) -> Annotation:
        warns = finding.introduced and finding.severity >= Severity.HIGH
        return Annotation(
            "error" if self.review.fails_gate(finding) else "warning" if warns else "notice",
            f"{finding.message}\nhelp: {finding.fix}",
            f"{finding.rule} ({finding.severity.word}) {finding.case}".rstrip(),
            finding.file,
            finding.line,
        )
