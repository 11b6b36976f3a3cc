"""Every rule, by code."""

from pathlib import Path

from qflow.rulebook import Rulebook, declared
from qflow.suites.rules import environment, triangulation
from qflow.suites.rules.base import Rule

_FOLDER = Path(__file__).parent
_ALL = (*declared(Rule, _FOLDER), *environment.RULES, *triangulation.VERDICT_RULES.values())
RULES = Rulebook(sorted(_ALL, key=lambda rule: (rule.dimension.number, rule.code)), _FOLDER / "docs")
