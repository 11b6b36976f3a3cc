"""Which rules a suite is held to, by its format and its language."""

from qflow.rulebook import BaseRule
from qflow.suites.cases import SuiteFormat
from qflow.suites.findings import Severity

# Structure, determinism, testability and duplication.
_LEGACY_FAMILIES = ("S", "D", "T", "DUP")

# The static rules for a team's own format, with their severity there. A person runs those cases, so only what
# loses a case or leaves it unable to fail reaches the default gate.
OWN_FORMAT = {
    **dict.fromkeys(("S-001", "S-003", "S-007"), Severity.BLOCKER),
    "S-006": Severity.HIGH,
    **dict.fromkeys(("S-002", "S-004", "S-005", "D-003", "C-008", "T-001", "DUP-001", "DUP-002"), Severity.MEDIUM),
}
READS_ENGLISH = frozenset(
    ("D-002", "D-003", "D-004", "D-005", "C-004", "C-008", "T-001", "T-002", "T-003", "T-004", "BL-003", "TC-001")
)


def applies(rule: BaseRule[Severity], format: SuiteFormat, is_english: bool = True) -> bool:
    if not is_english and rule.code in READS_ENGLISH:
        return False
    if format is SuiteFormat.OWN:
        return rule.code in OWN_FORMAT
    return format is SuiteFormat.ENRICHED or rule.family in _LEGACY_FAMILIES
