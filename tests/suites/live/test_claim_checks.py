"""One claim against one page, in markup that a tester sees past."""

import pytest

from qflow.suites.live.claim_checks import check_claim
from qflow.suites.live.screen import Screen, nodes_of
from qflow.suites.live.wording.claims import claims_of


def node(role, name="", *children):
    return {"role": role, "name": name, "children": children}


PAGE = [
    node("generic", "", "Welcome,", {"role": "strong", "text": "Ann"}),
    node("columnheader", "Toggle sorting Price", node("link", "Toggle sorting"), node("link", "Price")),
    node("generic", "", "Last login:", node("textbox", "Date:")),
    node("textbox", "Last name:"),
    node("listitem", "", node("link", "Old orders archive")),
    node("link", "Basket (3)"),
    node("heading", "Recent returns"),
    node("paragraph", "You have no open invoices."),
    node("generic", "Date"),
    node("contentinfo", "", node("link", "Terms")),
    node("banner", "", node("link", "Home")),
]


@pytest.mark.parametrize(
    ("assertion", "outcome", "is_proof"),
    [
        ("Text 'Welcome, Ann' is shown", "holds", True),
        ("'Price' column is shown", "holds", True),
        ("'BASKET' link is visible", "holds", True),
        ("'Terms' link is visible in the footer", "holds", True),
        ("'Terms' link is visible in the header", "holds", False),
        ("'Last login' field is shown", "unknown", False),
        ("'Old orders' is visible", "renamed", False),
        ("Heading contains 'returns'", "holds", True),
        ("Heading contains 'open invoices'", "absent", False),
        ("The page contains 'Returns' heading", "renamed", False),
        ("'Important dates' section is shown", "absent", False),
        ("checkout button is not visible", "unknown", False),
        ("'Home delivery' link is visible", "absent", False),
        ("'Open invoices' list is visible", "absent", False),
        ("'Invoices' link is visible", "absent", False),
        ("'Terms' link is not visible", "refuted", False),
    ],
)
def test_what_a_page_shows(assertion, outcome, is_proof):
    (claim,) = claims_of(assertion)
    result = check_claim(claim, Screen(nodes=nodes_of(PAGE)), known=())
    assert (result.outcome, result.is_proof) == (outcome, is_proof)
