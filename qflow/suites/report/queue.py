"""The `stale` queue as a result."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qflow.report.console import count
from qflow.report.markdown import Document, Table, escape
from qflow.report.result import Annotation
from qflow.suites.report.text import aligned
from qflow.suites.review.folding import PASS
from qflow.suites.selection.queue import QueuedSuite, slug_of

_HEADERS = ("#", "Suite", "File", "Tier", "Due", "Cases", "Oldest stamp", "Source", "Audit")


@dataclass(frozen=True)
class QueueResult:
    queue: Sequence[QueuedSuite]
    # Those to audit now.
    batch: Sequence[QueuedSuite]
    failed = False

    def data(self) -> Mapping[str, Any]:
        queue = [
            {
                "id": suite.entry.id,
                "file": suite.entry.file,
                "tier": suite.tier,
                "cases": suite.cases,
                "due": suite.due,
                "oldest_stamp": suite.oldest_stamp and suite.oldest_stamp.isoformat(),
                "source_resolved": suite.has_source,
                "last_attempt": suite.last_attempt and suite.last_attempt.isoformat(),
                "open_audit": suite.open_audit or None,
            }
            for suite in self.queue
        ]
        nothing_reviewed = {"verdict": PASS, "cases": 0, "findings": [], "triangulation": []}
        return {**nothing_reviewed, "scope": "stale", "queue": queue, "matrix": self._matrix()}

    def text(self) -> str:
        return "\n".join([*(aligned([_HEADERS, *self._rows()]) if self.queue else ()), self._headline()])

    def document(self) -> Document:
        rows = [[escape(cell) for cell in row] for row in self._rows()]
        return Document(["## Audit queue", self._headline(), Table(_HEADERS, rows)])

    def sarif(self) -> Mapping[str, Any]:
        return {"version": "2.1.0", "runs": []}

    def annotations(self) -> Sequence[Annotation]:
        return []

    def outputs(self) -> Mapping[str, object]:
        return {"verdict": PASS, "findings": 0, "matrix": json.dumps(self._matrix(), separators=(",", ":"))}

    def _matrix(self) -> dict[str, Any]:
        jobs = [
            {"id": entry.id, "file": entry.file, "scope": shlex.join(("file", entry.file)), "slug": slug_of(entry.file)}
            for entry in (suite.entry for suite in self.batch)
        ]
        return {"include": jobs}

    def _headline(self) -> str:
        due = sum(suite.due for suite in self.queue)
        return f"Due for an audit: {count(due, 'case')} in {count(len(self.queue), 'suite')}."

    def _rows(self) -> list[tuple[object, ...]]:
        return [
            (
                *(number, suite.entry.id, suite.entry.file, suite.tier, suite.due, suite.cases),
                suite.oldest_stamp or "never",
                "resolved" if suite.has_source else "unresolved",
                suite.open_audit or (f"tried {suite.last_attempt}" if suite.last_attempt else ""),
            )
            for number, suite in enumerate(self.queue, 1)
        ]
