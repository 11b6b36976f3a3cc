"""The edit of a finding, for a reviewer who asks for the same thing."""

from functools import lru_cache

from qflow.comments.classification import Category
from qflow.comments.edits.plan_edit import PlanEdit
from qflow.comments.edits.plan_file import PlanFile
from qflow.comments.plan_review.document import PlanDocument
from qflow.comments.plan_review.review import PlanFinding, PlanReviewer
from qflow.comments.plan_review.rules.registry import RULES
from qflow.comments.repository import PlanRepository


def fix_asked_for(repository: PlanRepository, plan: PlanFile, line: int | None, request: str) -> PlanEdit | None:
    """Only a word of the request is understood, so the edit is one to offer. It is found if just one fits."""
    words = _reviewer(repository).words
    rules = [rule for code, rule in RULES.items() if (asking := words.get(f"asked-{code}")) and asking.find(request)]
    if not rules or words["objections"].find(request):
        return None
    document = _document(repository, plan)
    findings = _reviewer(repository).findings(document, rules)
    fixes = [each.fix for each in findings if each.fix and (line is None or _is_near(each, line, document))]
    return PlanEdit(Category.RULE_VIOLATION, fixes[0].summary, tuple(fixes[0].splices)) if len(fixes) == 1 else None


def _is_near(finding: PlanFinding, line: int, document: PlanDocument) -> bool:
    """The comment is on the entry, on what it holds, or on a heading or list that it stands under."""
    changed = (finding.plan.numbers(splice) for splice in (finding.fix.splices if finding.fix else ()))
    lines = set(finding.lines)
    owners = [entry for entry in document.entries if entry.line in lines]
    held = (range(entry.line, entry.last + 1) for entry in owners)
    above = [each.line for entry in owners for each in entry.above() if each.parent]
    return any(line in numbers for numbers in (lines, above, *changed, *held))


@lru_cache(maxsize=1)
def _reviewer(repository: PlanRepository) -> PlanReviewer:
    return PlanReviewer(repository)


@lru_cache(maxsize=32)
def _document(repository: PlanRepository, plan: PlanFile) -> PlanDocument:
    return _reviewer(repository).document(plan)
