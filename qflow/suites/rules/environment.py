"""Dimension 8: the rules whose findings come from a live run."""

from qflow.suites.findings import Severity
from qflow.suites.rules.base import Dimension, Rule


def _rule(number: int, severity: Severity, title: str, reason: str, exemptions: str = "") -> Rule:
    return Rule(f"ENV-{number:03}", severity, Dimension.ENVIRONMENT, title, reason, exemptions)


RULES = (
    _rule(
        1,
        Severity.BLOCKER,
        "Page or endpoint does not load",
        "It answers 404 or 5xx, redirects in a loop or times out, so the case fails before it tests anything.",
        "A case that expects that status. When a whole site is down, that is one finding.",
    ),
    _rule(
        2,
        Severity.CRITICAL,
        "Named element is not on the page",
        "A step or an assertion names a control or a text that the page does not show.",
        "Elements that depend on a step that was not performed, or on a state that qflow cannot set up.",
    ),
    _rule(
        3,
        Severity.CRITICAL,
        "Element has another label",
        "The label is gone, and the page has an element of the same kind with a similar label that no case names.",
        "Differences in letter case, spacing, quotation marks, icons and a trailing colon or asterisk.",
    ),
    _rule(
        4,
        Severity.HIGH,
        "Feature is off or hidden for the test user",
        "The page refuses the signed-in user, or lacks the feature that the preconditions say is enabled.",
        "A case that expects to be refused.",
    ),
    _rule(
        5,
        Severity.BLOCKER,
        "Test user cannot sign in",
        "Every case that needs this user is blocked. The fault may be the environment's rather than the suite's.",
        "Reported once for each user. A user with no credentials in the environment leaves cases unchecked.",
    ),
    _rule(
        6,
        Severity.HIGH,
        "Console errors or failed requests when the page loads",
        "A page that is unhealthy before the first step makes every later failure ambiguous.",
        "Requests that qflow held back, other sites' resources, icons, and what `live.ignore-console` matches.",
    ),
    _rule(
        7,
        Severity.CRITICAL,
        "Critical flow stops in its first steps",
        "One of the first four steps of a Critical case fails: its control is disabled or does not react.",
        "A flow that qflow stopped because the next request would change data.",
    ),
    _rule(
        8,
        Severity.CRITICAL,
        "Asserted behaviour does not happen",
        "Every step was performed, and the page or the response contradicts the assertion.",
        "Assertions that qflow cannot interpret or did not reach. They are reported as unchecked.",
    ),
)
