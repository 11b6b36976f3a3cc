"""An edit to a plan, as data."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from qflow.comments.classification import Category
from qflow.comments.edits.plan_file import PlanFile
from qflow.text.splices import Splice


@dataclass(frozen=True)
class PlanEdit:
    """With no splices, the plan already reads as asked."""

    kind: Category
    summary: str
    splices: tuple[Splice, ...] = ()
    # What the author still has to do about the comment.
    remainder: str = ""
    # For new lines that copy from their neighbours: the same change, made from another version of the plan.
    remake: Callable[[PlanFile], "PlanEdit"] | None = field(default=None, compare=False)

    def overlaps(self, other: "PlanEdit") -> bool:
        return any(mine.overlaps(theirs) for mine in self.splices for theirs in other.splices)

    def leaving(self, remainder: str) -> "PlanEdit":
        return replace(self, remainder=f"{self.remainder} {remainder}".strip())


class Undetermined(Exception):
    """The comment leaves the edit open. The message completes "Not applied: "."""


class CutsScope(Undetermined):
    """The edit is clear, but what it takes out is for a person to give up."""


def quoted(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words if len(words) <= 80 else words[:79] + '…'}”"


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
