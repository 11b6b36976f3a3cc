"""What the analysis comment remembers, hidden in its first line."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from qflow.github.runs import Run


@dataclass(frozen=True)
class WorkflowAnalysis:
    """The latest analysis of one workflow."""

    workflow: str
    name: str
    run: int
    #: The run's attempt that needs no more work; 0 if the work could not be finished.
    attempt: int
    #: The commit that the analysis holds for: the run's head, or qflow's commit on top of it.
    head: str
    outcome: str
    offered: bool = False
    #: The newest comment and thumbs-up when approval was offered. Ids only grow, so no clock has to be trusted.
    last_comment: int = 0
    last_reaction: int = 0
    #: A short form of the report, kept in view while another workflow's is the newest.
    text: str = ""


@dataclass(frozen=True)
class AnalysisState:
    entries: tuple[WorkflowAnalysis, ...] = ()
    #: The `/qflow retry` comments, each of which granted an attempt.
    grants: tuple[int, ...] = ()
    #: Reverted fixes. Their trailers say so too, but a force-push can drop those.
    forbidden: tuple[str, ...] = ()
    #: The limit of attempts that the comment last said was reached.
    exhausted_at: int | None = None
    #: Whether the comment says that CI has since passed.
    passed: bool = False

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Self:
        known = {field.name for field in fields(WorkflowAnalysis)}
        entries = (
            WorkflowAnalysis(**{key: entry[key] for key in known & entry.keys()}) for entry in data.get("entries", ())
        )
        grants, forbidden = tuple(data.get("grants", ())), tuple(data.get("forbidden", ()))
        return cls(tuple(entries), grants, forbidden, data.get("exhausted_at"), data.get("passed", False))

    def has_handled(self, run: Run) -> bool:
        return any(e.workflow == run.workflow and (e.run, e.attempt) >= (run.id, run.attempt) for e in self.entries)
