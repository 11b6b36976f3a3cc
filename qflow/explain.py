"""`qflow explain`: the rules of review-suite and of review-plan."""

from qflow.comments.plan_review import explain as plan_rules
from qflow.errors import QflowError, suggest
from qflow.report.rulebook import explanation, listing
from qflow.suites.report import explain as suite_rules


def explain(name: str | None) -> str:
    """A rule in full, or all the plan rules of a letter. With no name, a line on each rule."""
    suites, plans = suite_rules.all_docs(), plan_rules.all_docs()
    if not name:
        return f"review-suite:\n{listing(suites)}\nreview-plan:\n{listing(plans)}"
    found = [rule for rule in (*suites, *plans) if rule.code.lower() == name.lower()]
    found = found or [rule for rule in plans if rule.code.lower().startswith(f"{name.lower()}-")]
    if not found:
        raise QflowError(f"there is no rule `{name}`", suggest(name, (rule.code for rule in (*suites, *plans))))
    return "\n".join(map(explanation, found))
