"""Every plan rule, by code."""

from pathlib import Path

from qflow.comments.plan_review.rules import (
    checklists,
    coverage,
    leftovers,
    links,
    people,
    prose,
    risks,
    settings,
    structure,
    unfilled,
)
from qflow.comments.plan_review.rules.base import PlanRule
from qflow.rulebook import Rulebook

_MODULES = (checklists, coverage, leftovers, links, people, prose, risks, settings, structure, unfilled)
_ALL = [rule for module in _MODULES for rule in vars(module).values() if isinstance(rule, PlanRule)]
RULES = Rulebook(sorted(_ALL, key=lambda rule: rule.code), Path(__file__).with_name("docs"))
