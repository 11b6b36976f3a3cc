"""Every plan rule, by code."""

from pathlib import Path

from qflow.comments.plan_review.rules.base import PlanRule
from qflow.rulebook import Rulebook, declared

_FOLDER = Path(__file__).parent
RULES = Rulebook(sorted(declared(PlanRule, _FOLDER), key=lambda rule: rule.code), _FOLDER / "docs")
