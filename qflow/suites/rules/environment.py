"""Dimension 8: the rules whose findings come from a live run."""

from qflow.suites.rules.base import BLOCKER, CRITICAL, HIGH, Rule

RULES = (
    Rule("ENV-001", BLOCKER, "Page or endpoint does not load"),
    Rule("ENV-002", CRITICAL, "Named element is not on the page"),
    Rule("ENV-003", CRITICAL, "Element has another label"),
    Rule("ENV-004", HIGH, "Feature is off or hidden for the test user"),
    Rule("ENV-005", BLOCKER, "Test user cannot sign in"),
    Rule("ENV-006", HIGH, "Console errors or failed requests when the page loads"),
    Rule("ENV-007", CRITICAL, "Critical flow stops in its first steps"),
    Rule("ENV-008", CRITICAL, "Asserted behaviour does not happen"),
)
