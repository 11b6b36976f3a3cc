"""Every rule, by code."""

from pathlib import Path

from qflow.rulebook import Rulebook
from qflow.suites.rules import coverage, environment, grounding, technique, testability, triangulation
from qflow.suites.rules.base import Rule
from qflow.suites.rules.completeness import cross_layer
from qflow.suites.rules.completeness import rules as completeness
from qflow.suites.rules.data_validity import (
    addresses,
    credentials,
    identifiers,
    labels,
    literal_values,
    placeholders,
    products,
)
from qflow.suites.rules.data_validity.graphql import rules as graphql
from qflow.suites.rules.data_validity.graphql import selections
from qflow.suites.rules.determinism import rules as determinism
from qflow.suites.rules.determinism import waits
from qflow.suites.rules.duplication import rules as duplication
from qflow.suites.rules.structure import rules as structure

_MODULES = (
    *(structure, determinism, waits, completeness, cross_layer, testability),
    *(addresses, credentials, graphql, identifiers, labels, literal_values, placeholders, products, selections),
    *(coverage, duplication, technique, grounding, triangulation),
)
_DECLARED = [rule for module in _MODULES for rule in vars(module).values() if isinstance(rule, Rule)]
_ALL = (*_DECLARED, *environment.RULES, *triangulation.VERDICT_RULES.values())
RULES = Rulebook(sorted(_ALL, key=lambda rule: (rule.dimension, rule.code)), Path(__file__).with_name("docs"))
