"""Finds the tickets, requirements and stories in References."""

import re

from qflow.suites.cases import Case, Column
from qflow.suites.rules.base import RuleContext
from qflow.text.words import vocabulary

_TICKET = re.compile(r"(?<![\w-])([A-Z][A-Z0-9]+)-\d+(?!\w|[.-]\d)")
_OTHER_SCHEMES = vocabulary("BL ECL GAP TC TCA WCAG RFC ISO UTF SHA CVE CWE OWASP PCI PR HTTP")
_STORY = re.compile(
    r"\bREQ-\w|\bsmoke-baseline\b|https?://\S|\b(?:story|issue|ticket|AB) ?#?\d|(?:^|[;,] ?)#\d"
    r"|\buser[- ]stor(?:y|ies)\b",
    re.IGNORECASE,
)


def tickets(case: Case, context: RuleContext) -> list[str]:
    projects = context.references.options.get("ticket-projects")
    found = _TICKET.finditer(case[Column.REFERENCES])
    if projects:
        return [ticket[0] for ticket in found if ticket[1] in projects]
    own = case.id.rpartition("-")[0]
    # Trackers do not pad their numbers, which tells SHOP-12 from the case CART-012.
    return [ticket[0] for ticket in found if ticket[1] not in (*_OTHER_SCHEMES, own) and "-0" not in ticket[0]]


def is_traceable(case: Case, context: RuleContext) -> bool:
    # A link in an audit stamp is evidence, not the reason for the case.
    return bool(tickets(case, context) or _STORY.search(case[Column.REFERENCES].partition("Audited:")[0]))
