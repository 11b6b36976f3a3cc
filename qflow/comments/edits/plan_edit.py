"""An edit to a plan, as data."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from qflow.comments.classification import Category
from qflow.report.console import series
from qflow.text.splices import Splice

LIKELY, SURE = 0.8, 0.95


@dataclass(frozen=True)
class PlanEdit:
    """With no splices, the plan already reads as asked."""

    kind: Category
    summary: str
    splices: tuple[Splice, ...] = ()
    # What the author still has to do about the comment.
    remainder: str = ""
    # Why it may be offered but not written. It completes "Not applied unasked: ".
    doubt: str = ""
    # If the comment says more than its order: how likely the classifier has to find it that the order stands.
    least_belief: float = 0

    def overlaps(self, other: "PlanEdit") -> bool:
        return any(mine.overlaps(theirs) for mine in self.splices for theirs in other.splices)

    def doubted(self, doubt: str) -> "PlanEdit":
        return replace(self, doubt=self.doubt or doubt)

    def leaving(self, remainder: str) -> "PlanEdit":
        return replace(self, remainder=f"{self.remainder} {remainder}".strip())


class Undetermined(Exception):
    """The comment leaves the edit open. The message completes "Not applied: "."""


class CutsScope(Undetermined):
    """The edit is clear, but what it takes out is for a person to give up."""


def merged(edits: Sequence[PlanEdit]) -> PlanEdit:
    if any(one.overlaps(other) for one, other in combinations(edits, 2)):
        raise Undetermined("it can be read as more than one edit to the same text")
    return PlanEdit(
        edits[0].kind,
        series(edit.summary for edit in edits),
        tuple(dict.fromkeys(splice for edit in edits for splice in edit.splices)),
        " ".join(dict.fromkeys(edit.remainder for edit in edits if edit.remainder)),
        next((edit.doubt for edit in edits if edit.doubt), ""),
        max(edit.least_belief for edit in edits),
    )


def quoted(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words if len(words) <= 80 else words[:79] + '…'}”"


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
