"""The plan rules' own documentation."""

from qflow.comments.plan_review.rules.base import PlanRule
from qflow.comments.plan_review.rules.registry import RULES
from qflow.report.rulebook import RuleDocs, reference_page

_INTRODUCTION = """\
# Rules of review-plan

This page is generated: after changing a rule, run `scripts/docs`. `qflow explain RULE` prints one entry, or all of a
letter. To turn a rule off or change its severity, see [review-plan](review-plan.md#config).
"""


def docs_of(rule: PlanRule) -> RuleDocs:
    files = [(f"With this {path}", text.rstrip()) for path, text in rule.files.items()]
    examples = [*files, ("Bad", rule.bad.rstrip()), ("Good", rule.good.rstrip())]
    facts = [rule.reach.value] if rule.reach.value else []
    facts += ["It comes with an edit where one is evident."] if rule.asked else []
    group = f"Rule {rule.letter}"
    return RuleDocs(rule.code, rule.severity.lower(), group, rule.title, facts, rule.reason, rule.exemptions, examples)


def all_docs() -> list[RuleDocs]:
    return list(map(docs_of, RULES.values()))


def reference() -> str:
    """The Markdown of docs/plan-rules.md."""
    return reference_page(_INTRODUCTION, all_docs())


if __name__ == "__main__":
    print(reference(), end="")
