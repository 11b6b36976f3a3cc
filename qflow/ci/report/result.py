"""The result that auto-fix-ci hands to the fronts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from textwrap import indent
from typing import Any

from qflow.ci.analysis import Analysis
from qflow.ci.failure import Error, ErrorType
from qflow.ci.repair.result import CheckStatus
from qflow.ci.report import wording
from qflow.report.markdown import Block, Document
from qflow.report.result import Annotation

_STATUS = {CheckStatus.PASSED: "passed", CheckStatus.FAILED: "failed", CheckStatus.UNAVAILABLE: "not run"}


@dataclass(frozen=True)
class CiResult:
    analysis: Analysis
    blocks: Sequence[Block]
    commit: str | None = None
    failed: bool = False

    def data(self) -> Mapping[str, Any]:
        analysis, repair = self.analysis, self.analysis.repair
        return {
            "outcome": analysis.outcome,
            "commit": self.commit,
            "errors": [*(_entry(e, False) for e in analysis.remaining), *(_entry(e, True) for e in analysis.fixed)],
            "fixes": [
                {"description": fix.description, "type": fix.type, "files": fix.files, "evidence": fix.evidence}
                for fix in repair.fixes
            ],
            "proposals": [
                {"description": fix.description, "status": fix.hold, "reason": fix.reason, "diff": fix.diff}
                for fix in repair.held
            ],
            "checks": [asdict(check) for check in repair.checks],
            "notes": self._notes,
        }

    def text(self) -> str:
        return "\n\n".join(self._paragraphs())

    def document(self) -> Document:
        return Document(self.blocks)

    def annotations(self) -> Sequence[Annotation]:
        """They name no file: GitHub would attach them to the default branch, where this job runs."""
        return [
            Annotation("warning", ": ".join(filter(None, [error.place, error.message])), wording.tool_and_code(error))
            for error in self.analysis.remaining
        ]

    def outputs(self) -> Mapping[str, object]:
        counts = Counter(error.type for error in (*self.analysis.remaining, *self.analysis.fixed))
        by_type = {f"{kind.word}-errors": counts[kind] for kind in ErrorType}
        return {"outcome": self.analysis.outcome, "commit": self.commit, **by_type}

    @property
    def _notes(self) -> list[str]:
        return [*self.analysis.notes, *wording.caveats(self.analysis)]

    def _paragraphs(self) -> Iterator[str]:
        analysis, repair = self.analysis, self.analysis.repair
        yield from map(_diagnostic, analysis.remaining)
        for held in repair.held:
            lines = [f"{wording.HOLDS[held.hold].lower()}: {held.description}", indent(held.reason, "  ")]
            yield "\n".join([*lines, indent(held.diff, "  ")]).rstrip()
        if repair.fixes:
            yield "\n".join(f"fixed: {wording.change(fix)}" for fix in repair.fixes)
        if repair.checks:
            yield "\n".join(
                f"{_STATUS[check.status]}: {'; '.join(check.command.splitlines())}"
                + f" ({check.reason})" * bool(check.reason)
                for check in repair.checks
            )
        notes = [f"note: {note}" for note in self._notes]
        yield "\n".join([*notes, f"{wording.headline(analysis)}."])


def _entry(error: Error, fixed: bool) -> dict[str, Any]:
    return {name: value for name, value in vars(error).items() if name != "directory"} | {"fixed": fixed}


def _diagnostic(error: Error) -> str:
    source = wording.tool_and_code(error)
    lines = [f"{error.type}{f'[{source}]' if source else ''}: {error.message}"]
    if where := " ".join(filter(None, [error.place, error.test and f"({error.test})"])):
        lines.append(f"  --> {where}")
    return "\n".join([*lines, indent(error.detail, "   | ", lambda _: True)]).rstrip()
