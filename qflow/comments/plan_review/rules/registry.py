"""Every plan rule, by code."""

from qflow.comments.plan_review.rules import checklists, coverage, people, prose, risks, settings, structure, unfilled
from qflow.comments.plan_review.rules.base import PlanRule
from qflow.errors import QflowError, suggest

_MODULES = (checklists, coverage, people, prose, risks, settings, structure, unfilled)
_ALL = [rule for module in _MODULES for rule in vars(module).values() if isinstance(rule, PlanRule)]
RULES = {rule.code: rule for rule in sorted(_ALL, key=lambda rule: rule.code)}


def rules_named(name: str) -> list[PlanRule]:
    """The rule with this code, or all of a letter."""
    return [rule for rule in RULES.values() if name.lower() in (rule.code.lower(), rule.letter.lower())]


def configured_rules(name: str) -> list[PlanRule]:
    """A mistyped code in the config would otherwise change nothing, silently."""
    if rules := rules_named(name):
        return rules
    raise QflowError(f"there is no plan rule `{name}`, which the config names", suggest(name, RULES))
