"""Steps, assertions and preconditions as testers write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.suites.live.accounts import account_for
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.environment import Unchecked, Values
from qflow.suites.live.labels import ALIKE, likeness
from qflow.suites.live.policy import Policy, origin_of
from qflow.suites.live.wording.claims import claims_of
from qflow.suites.live.wording.preconditions import read_preconditions
from qflow.suites.live.wording.steps import actions_of
from qflow.suites.script import parse_lines


def named(target):
    return f"{target}{'' if target.firm else '?'}{f' @{target.place}' if target.place else ''}" if target else ""


def done_by(step):
    actions = actions_of(parse_lines(step)[0])
    return "; ".join(" ".join(filter(None, (each.verb, named(each.target), each.value))) for each in actions)


def claimed_by(text):
    parts = (
        ("not" * each.negated, each.aspect, named(each.target), each.value, "(in part)" * (not each.complete))
        for each in claims_of(text)
    )
    return "; ".join(" ".join(filter(None, part)) for part in parts)


@pytest.mark.parametrize(
    ("step", "actions"),
    [
        ("[NAV] {{FRONT_URL}}/cart", "open {{FRONT_URL}}/cart"),
        ("[NAV] 2. Go to the basket page at {{FRONT_URL}}/cart.", "open {{FRONT_URL}}/cart"),
        ("[NAV] Open the user list (/admin/auth/user/)", "open /admin/auth/user/"),
        ("[NAV] Navigate to /account/orders and click 'Export'", "open /account/orders; click 'Export'"),
        ("[NAV] {{ADMIN_URL}} — log in as admin", "open {{ADMIN_URL}}; sign-in as admin"),
        ("[NAV] Navigate to {{FRONT_URL}} as a guest", "sign-out; open {{FRONT_URL}}"),
        ("[NAV] Navigate to any product page on {{FRONT_URL}}", "open {{FRONT_URL}}; unknown"),
        ("[NAV] {{FRONT_URL}}/orders/{id}", "unknown"),
        ("[NAV] Settings > Users", "click 'Settings'?; click 'Users'?"),
        ("[ACT] Click Save", "click 'Save'"),
        ("[ACT] click the close button", "click 'close' button?"),
        ("[ACT] Press the “Save and continue” button", "click 'Save and continue' button"),
        ("[ACT] tap link 'Help' in the footer", "click 'Help' link @the footer"),
        ("[ACT] click 'Reset' or 'Clear'", "unknown"),
        ("[ACT] click 'Accept' if it is shown", "unknown"),
        ("[ACT] click '#submit'", "click '#submit'"),
        ("[ACT] click `input[value^=a]`", "unknown"),
        ("[ACT] Fill 'City': 'Ghent', 'Zip' = 9000", "fill 'City' field Ghent; fill 'Zip' field 9000"),
        ("[ACT] Enter {{USER_EMAIL}} into the Email field", "fill 'Email' field {{USER_EMAIL}}"),
        ("[ACT] fill 'Name' with a very long text", "fill 'Name' field"),
        ("[ACT] Select 'Belgium' from the 'Country' dropdown", "select 'Country' field Belgium"),
        ("[ACT] Check 'Remember me'", "tick 'Remember me' checkbox"),
        ("[ACT] Toggle 'In stock' checkbox to OFF", "untick 'In stock' checkbox"),
        ("[KEY] press [Enter]", "press Enter"),
        ("[ACT] Log in with a wrong password", "unknown"),
        ("[COND: a banner is shown] [ACT] click 'OK'", "unknown"),
        ("[ACT] Add a cheap product to the basket", "unknown"),
    ],
)
def test_steps(step, actions):
    assert done_by(step) == actions


@pytest.mark.parametrize(
    ("assertion", "claims"),
    [
        ("'Save' button is visible", "present 'Save' button"),
        ("Verify that the Save button is displayed on the edit page", "present 'Save' button"),
        ("Heading reads 'Orders'", "present 'Orders' heading"),
        (
            "The footer shows 'Terms' and 'Privacy' links",
            "present 'Terms' link @footer; present 'Privacy' link @footer",
        ),
        ("'Orders' link present under Purchasing", "present 'Orders' link @Purchasing"),
        ("No 'Delete' button is shown", "not present 'Delete' button"),
        ("'Pay' button is not enabled", "not state 'Pay' button enabled"),
        ("'Email' field has value {{USER_EMAIL}}", "value 'Email' field {{USER_EMAIL}}"),
        ("Page title contains 'Orders'", "title 'Orders' heading Orders"),
        ("URL contains /orders", "url /orders"),
        ("User is not redirected to {{FRONT_URL}}/login", "not url {{FRONT_URL}}/login"),
        ("Response status is 200 or 201", "status 200 201"),
        ("No JavaScript errors in the console", "console"),
        ("no 4xx/5xx during page load", "network"),
        ("User stays on the sign-in page", "sign-in page"),
        ("Table has columns: Name and Unit price", "present 'Name' column; present 'Unit price' column"),
        ("Gift form fields visible: To", "present 'To' field (in part)"),
        ("No columns: Name, Price", ""),
        ("Submit button is labelled 'Pay'", "present 'Pay' button"),
        ("Confirm New Password field is visible", "present 'Confirm New Password' field"),
        ("checkout button enabled", "state 'checkout' button? enabled"),
        ("The filter has placeholder 'Type here…'", "present 'Type here…' field @filter (in part)"),
        ("#cart-total is visible", "present '#cart-total'"),
        ("'report.pdf' is listed", "present 'report.pdf'"),
        ("'Save' button is visible and turns green", "present 'Save' button (in part)"),
        ("'Save' button is visible (only for editors)", "present 'Save' button (in part)"),
        ("'Accept' button is present when the quote has a price", "present 'Accept' button? (in part)"),
        ("Status changes from 'New' to 'Paid'", "present 'New'? (in part); present 'Paid'? (in part)"),
        ("Error 'Bad login' or equivalent is shown", ""),
        ("'Save' is visible but 'Delete' is not", ""),
        ("URL is the category's URL", ""),
        ("The page looks right", ""),
    ],
)
def test_assertions(assertion, claims):
    assert claimed_by(assertion) == claims


PIECES = ["click", "fill", "the", "'A'", '"b c"', "'", "(", ")", "and", "in", "button", ":", "/x", "{{V}}", "is", "not"]


@given(st.lists(st.sampled_from([*PIECES, "visible", "URL", "contains", "select", ">", "—"]) | st.text(), max_size=9))
def test_any_line_is_read_and_its_labels_are_where_it_says(pieces):
    for line in parse_lines("[ACT] " + " ".join(pieces)):
        actions = actions_of(line)
        assert actions
        claims = (*claims_of(line.text), *(claim for action in actions for claim in action.claims))
        for target in filter(None, (each.target for each in (*actions, *claims))):
            assert target.span == (0, 0) or line.text[slice(*target.span)] == target.label


VALUES = Values(
    {f"{name}_{part}": f"{name}-{part}" for name in ("USER", "ADMIN", "EDITOR") for part in ("EMAIL", "PASSWORD")},
    layers={},
    aliases=None,
    bindings={},
    captured={},
)


@pytest.mark.parametrize(
    ("preconditions", "user"),
    [
        ("Admin logged in to the back office; a store exists", "ADMIN"),
        ("- User is signed in", "USER"),
        ("Logged in as an editor", "EDITOR"),
        ("User {{EDITOR_EMAIL}} logged in on the storefront", "EDITOR"),
        ("[PRE:RESET_CART]\n[PRE:SIGNIN_AS:USER_DEFAULT]", "USER_DEFAULT"),
        ("User is not logged in", None),
    ],
)
def test_the_user_that_preconditions_name(preconditions, user):
    words = read_preconditions(preconditions).user
    assert (words is not None and account_for(words, VALUES, LiveConfig(), []).name) == (user or False)


def test_an_unknown_user_is_never_replaced_by_another():
    with pytest.raises(Unchecked, match="SUSPENDED_USER_EMAIL"):
        account_for("as a suspended user", VALUES, LiveConfig(), ["USER_PASSWORD"])


@pytest.mark.parametrize(
    ("old", "new", "is_alike"),
    [
        ("Return", "Request return", True),
        ("Log in", "Sign in", True),
        ("Favourites", "Favorites", True),
        ("First name", "Last name", False),
        ("Publish", "Unpublish", False),
        ("Address line 1", "Address line 2", False),
        ("Add user", "Remove user", False),
    ],
)
def test_a_rewording_is_told_from_an_opposite(old, new, is_alike):
    assert (likeness(old, new) >= ALIKE) == is_alike


@pytest.mark.parametrize(
    ("method", "query", "body", "is_held"),
    [
        ("POST", "", '{"query": "{ teas { id } }"}', False),
        ("POST", "", '{"query": "query A { a } mutation B { b }", "operationName": "B"}', True),
        ("POST", "", '[{"query": "{ a }"}, {"query": "mutation { b }"}]', True),
        ("POST", "", '{"query": "green tea"}', True),
        ("GET", "?query=mutation%7Bb%7D", "", True),
        ("GET", "?_method=DELETE", "", True),
    ],
)
def test_which_requests_may_change_data(method, query, body, is_held):
    policy = Policy(frozenset({"https://shop.test"}))
    assert policy.holds_back(method, f"https://shop.test/graphql{query}", body, {}) == is_held


@pytest.mark.parametrize("path", ["/api/cache/clear", "/graphql/../api/cache/clear", "/graphql/%2e%2e/api/cache/clear"])
def test_a_query_only_reads_at_a_graphql_endpoint(path):
    policy = Policy(frozenset({"https://shop.test"}), graphql_path="/data")
    assert policy.holds_back("POST", f"https://shop.test{path}", '{"query": "{ a }"}', {})
    assert not policy.holds_back("POST", "https://shop.test/data", '{"query": "{ a }"}', {})


def test_an_origin_is_what_a_browser_would_connect_to():
    assert origin_of("HTTPS://Shop.test:443/a") == "https://shop.test"
    assert origin_of("https://shop.test@other.test/") == "https://other.test"
    assert origin_of("https://other.test\\@shop.test/") == origin_of("file:///notes.txt") == ""
