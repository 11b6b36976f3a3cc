"""Whom a case runs as, which labels are alike, and which requests may be sent."""

import pytest

from qflow.suites.live.accounts import account_for
from qflow.suites.live.config import LiveConfig
from qflow.suites.live.environment import Unchecked, Values
from qflow.suites.live.labels import ALIKE, likeness
from qflow.suites.live.policy import Policy, origin_of
from qflow.suites.script.addresses import is_sign_in_address
from qflow.suites.script.preconditions import read_preconditions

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
        ("Logged in as an editor of Teas", "EDITOR"),
        ("User {{EDITOR_EMAIL}} logged in on the storefront", "EDITOR"),
        ("[PRE:RESET_CART]\n[PRE:SIGNIN_AS:USER_DEFAULT]", "USER_DEFAULT"),
        ("User logged in with a valid session", "USER"),
        ("Signed in as editor-email", "EDITOR"),
        ("User logged in as the basket's owner", "USER"),
        ("Signed in as the librarian (editor-email)", "EDITOR"),
        ("User is not logged in", None),
    ],
)
def test_the_user_that_preconditions_name(preconditions, user):
    words = read_preconditions(preconditions).user
    assert (words is not None and account_for(words, VALUES, LiveConfig(), []).name) == (user or False)


def test_an_unknown_user_is_never_replaced_by_another():
    with pytest.raises(Unchecked, match="SUSPENDED_USER_EMAIL"):
        account_for("as a suspended user", VALUES, LiveConfig(), ["USER_PASSWORD"])
    with pytest.raises(Unchecked, match="MEMBER_OF_TEAS_EMAIL"):
        account_for("as a member of Teas", VALUES, LiveConfig(), [])


@pytest.mark.parametrize("login", ["standard_user", "Wes"])
def test_a_login_that_holds_a_filler_word_is_not_the_ordinary_user(login):
    with pytest.raises(Unchecked):
        account_for(f"as {login}", VALUES, LiveConfig(), [])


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


def test_a_sign_in_address_is_told_by_its_path():
    assert is_sign_in_address("https://shop.test/authenticate?id=1") and is_sign_in_address("https://shop.test/#/login")
    assert not is_sign_in_address("https://shop.test/account/close?next=/authenticate")


def test_an_origin_is_what_a_browser_would_connect_to():
    assert origin_of("HTTPS://Shop.test:443/a") == "https://shop.test"
    assert origin_of("https://shop.test@other.test/") == "https://other.test"
    assert origin_of("https://other.test\\@shop.test/") == origin_of("file:///notes.txt") == ""
