"""What a plan rule is. Its reason, exemptions and examples are in `docs/`."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from qflow.comments.classification import CommentSeverity
from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.entries import Entry, prose
from qflow.comments.plan_review.word_lists import word_lists
from qflow.report.console import clip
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
    # Whether the plan says the same afterwards. Any other fix is only offered.
    keeps_meaning: bool = False


class PlanProblem(NamedTuple):
    at: Entry | Span
    message: str
    help: str
    fix: PlanFix | None = None
    # Only where it differs from the rule's.
    severity: CommentSeverity | None = None
    # Other places with the same problem.
    repeats: Sequence[Entry | Span] = ()
    # A word that a guideline must have to be cited for it.
    subject: str = ""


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


def within(entry: Entry, found: re.Match[str]) -> Span:
    """The place of a match in the entry's value."""
    return Span(entry.value_span.start + found.start(), entry.value_span.start + found.end())


def quote(text: str) -> str:
    return f"“{clip(prose(text).rstrip('.:'), 60)}”"


def quote_all(texts: Iterable[str]) -> str:
    return ", ".join(map(quote, texts))


def together(problems: Iterable[PlanProblem]) -> list[PlanProblem]:
    """Makes one of the problems that have the same message."""
    groups: dict[str, list[PlanProblem]] = {}
    for problem in problems:
        groups.setdefault(problem.message, []).append(problem)
    return [first._replace(repeats=[other.at for other in others]) for first, *others in groups.values()]


def removal(plan: PlanDocument, entry: Entry) -> list[Splice]:
    return [plan.file.delete_lines(entry.line, entry.last)]
