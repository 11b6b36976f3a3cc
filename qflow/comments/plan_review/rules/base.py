"""What a plan rule is. Its reason, exemptions and examples are in `docs/`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from qflow.comments.classification import CommentSeverity
from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry
from qflow.comments.plan_review.word_lists import word_lists
from qflow.rulebook import BaseRule
from qflow.text.splices import Span, Splice

CRITICAL, MAJOR, MINOR = CommentSeverity


class Reach(Enum):
    """Which plans a rule is for, as the reference says it."""

    EVERY_PLAN = ""
    STANDARD = "It runs on plans in the standard layout, and on others if `AGENTS.md` or the template asks for it."
    STATED = "It runs only if `AGENTS.md` or the template asks for it."
    TEMPLATE = "It runs on plans that have a template."


class PlanFix(NamedTuple):
    # Completes "qflow can".
    summary: str
    splices: Sequence[Splice]
    # Whether there is evidence that the plan says the same afterwards. Any other fix is only offered.
    keeps_meaning: bool = False


class PlanProblem(NamedTuple):
    """Those of one rule that have the same message, severity and `part` make one finding."""

    at: Entry | Span
    message: str
    help: str
    fix: PlanFix | None = None
    # Only where it differs from the rule's.
    severity: CommentSeverity | None = None
    # A word that a guideline must have to be cited for it.
    subject: str = ""
    part: Entry | None = None

    @property
    def span(self) -> Span:
        return self.at.span if isinstance(self.at, Entry) else self.at


PlanCheck = Callable[[PlanDocument], Iterable[PlanProblem]]


@dataclass(frozen=True, eq=False)
class PlanRule(BaseRule[CommentSeverity]):
    check: PlanCheck
    reach: Reach

    @property
    def facts(self) -> list[str]:
        has_edit = f"asked-{self.code}" in word_lists({})
        edit = "It comes with an edit where one is evident." if has_edit else ""
        return [*super().facts, *filter(None, (self.reach.value, edit))]


def rule(
    code: str, severity: CommentSeverity, title: str, reach: Reach = Reach.STANDARD
) -> Callable[[PlanCheck], PlanRule]:
    """The code is a letter of rules A to P, a hyphen and a name."""
    return lambda check: PlanRule(code, severity, title, check, reach)


def removal(summary: str, plan: PlanDocument, entry: Entry) -> PlanFix:
    return PlanFix(summary, [plan.file.delete_lines(entry.line, entry.last)])
