"""API cases, whose live evidence is the request itself. None of them needs a browser."""

import socket

import pytest

from tests.suites import builders
from tests.suites.live.helpers import SUITE, case, review

NO_BROWSER = {"QFLOW_BROWSER": "no-such-browser"}
TEAS = ["[GQL-OP teas]", "query { teas { id name price tax total } }", "[GQL-EXEC teas]"]


def check(shop, tmp_path, cases, *flags, **config):
    cases = [{**each, "Test_Data": "url={{BACK_URL}}"} for each in cases]
    return review(tmp_path, shop.env | NO_BROWSER, cases, *(flags or ["--verify"]), **config)


HOLDING = [
    "[ERRORS label=teas] errors[] empty",
    "[ERRORS label=teas] HTTP 200",
    "[DATA label=teas] data.teas.0.name = Assam",
    "[DATA label=teas] teas[?name=Sencha].price > 6",
    "[DATA label=teas] data.teas[1].total ≈ data.teas[1].price + data.teas[1].tax",
    "[DATA label=teas] data.teas.0.price = 4",
    "[DATA label=teas] data.teas.0.name matches /^ass/i",
    "[DATA label=teas] data.teas.9 is non-null OR data.teas.0.id is non-null",
    "[COUNT label=teas] data.teas[*?name!=Assam].length = 1",
    "[COUNT label=teas] data.teas >= 2",
    "[NULL label=teas] data.teas.2",
    "[PERF label=teas] elapsed_ms < 30s",
]
FAILING = [
    "[ERRORS label=teas] errors[] non-empty",
    "[DATA label=teas] data.teas.0.name = assam",
    "[DATA label=teas] data.teas.0.id = 01",
    "[DATA label=teas] data.teas.0.id is non-empty GUID",
    "[DATA label=teas] data.teas.0.colour >= 0",
    "[DATA label=teas] data.teas.0.colour = data.teas.1.colour",
    "[DATA label=teas] data.teas.0.price > 1 AND data.teas.0.tax > 1",
    "[COUNT label=teas] data.teas[*?name=Mate].length > 0",
]
UNDECIDED = ["[STATE] the list is sensible", "[DATA label=teas] looks right", "[DATA label=teas] teas.0.id = {{UNSET}}"]


def test_predicates_are_evaluated_against_the_response(shop, tmp_path):
    outcome = check(shop, tmp_path, [case(n, TEAS, lines) for n, lines in enumerate((HOLDING, FAILING, UNDECIDED), 1)])
    assert len(outcome.checks("T-001", "VERIFIED")) == len(HOLDING) + 1
    assert len(outcome.checks("T-002", "CHANGED")) == len(FAILING)
    assert len(outcome.checks("T-003", "UNCHECKED")) == len(UNDECIDED)
    assert outcome.found == {("T-002", "ENV-008")}


def test_users_and_captures_carry_through_and_a_mutation_stops_the_case(shop, tmp_path):
    steps = [
        "[AUTH role=BUYER]",
        *TEAS,
        "[GQL-CAPTURE teas.data.teas.1.id → TEA]",
        "[GQL-OP one]",
        "query($id: ID!) { tea(id: $id) { name } me { name } }",
        '[GQL-VARS one] {"id": "{{TEA}}"}',
        "[GQL-EXEC one]",
        "[GQL-OP add]",
        'mutation { addToCart(id: "{{TEA}}") }',
        "[GQL-EXEC add]",
    ]
    assertions = [
        "[DATA label=one] tea.name = Sencha",
        "[DATA label=one] me.name = Bob",
        "[DATA label=add] addToCart = 1",
    ]
    cases = [case(number, steps, assertions) for number in (1, 2)]
    outcome = check(shop, tmp_path, cases)
    assert {"tea.name = Sencha", "me.name = Bob"} <= set(outcome.checks("T-001", "VERIFIED"))
    assert outcome.checks("T-001", "UNCHECKED")["addToCart = 1"] == "not reached: the mutation would change data"
    assert (shop.cart, shop.requests.count("POST /connect/token")) == ([], 1)

    outcome = check(shop, tmp_path, cases[:1], live={"allow-writes": [shop.url]})
    assert "addToCart = 1" in outcome.checks("T-001", "VERIFIED") and shop.cart == ["2"]


def test_requests_given_in_words_are_sent_if_they_only_read(shop, tmp_path):
    cases = [
        case(
            1,
            ["[HTTP] GET {{BACK_URL}}/api/teas", "[WAIT] the response"],
            [
                "[STATUS] Returns 200 OK",
                "[BODY] Response contains totalCount and items fields",
                "[BODY] totalCount = 2",
            ],
        ),
        case(2, ["[REST-OP list]", "GET /api/teas", "[REST-EXEC list]"], ["[DATA label=list] body.items.0.id = 1"]),
        case(3, ["[GQL] POST {{BACK_URL}}/graphql with query: { teas { id } }"], ["[ERRORS] errors[] empty"]),
        case(4, ["[HTTP] GET {{BACK_URL}}/api/coffees"], ["[STATUS] 200"]),
        case(5, ["[HTTP] GET {{BACK_URL}}/api/coffees"], ["[STATUS] HTTP 404"]),
        case(6, ["[REST DELETE /api/teas]"], ["[STATUS] 204"]),
        case(7, ["[HTTP] GET {{BACK_URL}}/api/teas/{id}"], ["[STATUS] 200"]),
    ]
    outcome = check(shop, tmp_path, cases)
    assert outcome.found == {("T-004", "ENV-001")}
    assert [len(outcome.checks(f"T-00{number}", "VERIFIED")) for number in range(1, 8)] == [4, 2, 2, 0, 2, 0, 0]
    assert "DELETE /api/teas" not in shop.requests


def test_each_way_in_which_a_request_can_fail_has_its_result(shop, tmp_path):
    shop.extra = {"/staff": 403, "/loop": ("redirect", "/loop"), "/odd": 400}
    steps = [
        ["[HTTP] GET {{BACK_URL}}/staff"],
        ["[AUTH role=USER]", "[HTTP] GET {{BACK_URL}}/staff"],
        ["[HTTP] GET {{BACK_URL}}/loop"],
        ["[HTTP] GET {{BACK_URL}}/odd"],
        ["[AUTH] with an expired token", "[HTTP] GET {{BACK_URL}}/odd"],
    ]
    cases = [case(number, each, ["[STATUS] 200"]) for number, each in enumerate(steps, 1)]
    outcome = review(tmp_path, shop.env | NO_BROWSER, cases, "--verify")
    assert outcome.found == {("T-002", "ENV-004"), ("T-003", "ENV-001"), ("T-004", "ENV-008")}
    assert "the case names no user" in outcome.checks("T-001", "UNCHECKED")["whole case"]
    assert "cannot interpret the sign-in" in outcome.checks("T-005", "UNCHECKED")["whole case"]


def test_a_refused_user_is_reported_once(shop, tmp_path):
    cases = [case(number, ["[AUTH role=USER]", *TEAS], HOLDING[:2], Test_Data="url={{BACK_URL}}") for number in (1, 2)]
    outcome = review(tmp_path, shop.env | {"USER_PASSWORD": "not-any-more"}, cases, "--verify")
    assert outcome.found == {("T-001", "ENV-005")}
    assert shop.requests == ["POST /connect/token"]


@pytest.mark.parametrize("failure", ["refuses", 503])
def test_a_site_that_is_down_is_said_once_and_costs_no_browser(failure, shop, tmp_path):
    pages = [case(number, [f"[NAV] {{{{FRONT_URL}}}}/{number}"], ["[DOM] 'Tea' is visible"]) for number in range(1, 6)]
    shop.extra = {"*": 503}
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = shop.url if failure == 503 else f"http://127.0.0.1:{closed.getsockname()[1]}"
        outcome = review(tmp_path, {"FRONT_URL": url} | NO_BROWSER, [*pages, case(6, TEAS, HOLDING)], "--verify")
    (finding,) = outcome.findings
    assert finding["rule"] == "ENV-001" and "is down" in finding["message"]
    assert {row["result"] for row in outcome.live["checks"]} == {"BROKEN", "UNCHECKED"}


def test_what_is_missing_to_check_anything_is_said_with_its_cure(shop, tmp_path, monkeypatch):
    cases = [case(1, ["[NAV] {{FRONT_URL}}/"], ["[DOM] 'Tea' is visible"])]
    builders.write(tmp_path, {SUITE: builders.suite(*cases)})
    run = builders.review(tmp_path, "all", "--verify")
    assert run.status == 2 and "set FRONT_URL" in run.err
    monkeypatch.setenv("FRONT_URL", shop.url)
    monkeypatch.setenv("QFLOW_BROWSER", "no-such-browser")
    run = builders.review(tmp_path, "all", "--verify")
    assert run.status == 2 and "apt-get install chromium" in run.err
    run = builders.review(tmp_path, "all", "--triangulate", "--docs", "manual")
    assert run.status == 2 and "manual is missing or empty" in run.err
