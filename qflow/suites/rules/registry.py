"""Every rule, by code."""

from qflow.errors import QflowError, suggest
from qflow.suites.config import Config
from qflow.suites.rules import coverage, environment, grounding, technique, testability, triangulation
from qflow.suites.rules.base import Rule
from qflow.suites.rules.completeness import rules as completeness
from qflow.suites.rules.data_validity import rules as data_validity
from qflow.suites.rules.determinism import rules as determinism
from qflow.suites.rules.duplication import rules as duplication
from qflow.suites.rules.structure import rules as structure

_ALL = (
    *structure.RULES,
    *determinism.RULES,
    *completeness.RULES,
    *testability.RULES,
    *data_validity.RULES,
    *coverage.RULES,
    *duplication.RULES,
    *environment.RULES,
    technique.RULE,
    *grounding.RULES,
    *triangulation.RULES,
)
RULES = {rule.code: rule for rule in sorted(_ALL, key=lambda rule: (rule.dimension, rule.code))}


def rule_named(code: str, where: str = "") -> Rule:
    if rule := RULES.get(code.upper()):
        return rule
    raise QflowError(f"there is no rule `{code}`{where}", suggest(code, RULES))


def check_codes(config: Config) -> None:
    """A mistyped code in the config would otherwise change nothing, silently."""
    for code in (*config.disabled, *config.severities, *(waiver.rule for waiver in config.waivers)):
        rule_named(code, ", which the config names")
