"""A second site, built unlike Django's admin: rendered in the browser, from translation keys and a GraphQL API."""

import pytest

from tests.suites import builders
from tests.suites.live.helpers import SUITE, case, review
from tests.suites.live.shop.site import edited_copy, serving

pytestmark = pytest.mark.usefixtures("chromium")

CATALOGUE, BASKET, ORDERS = (f"[NAV] {{{{FRONT_URL}}}}/#/{page}" for page in ("catalog", "cart", "orders"))
TEXTS = "web/locales/en.json"
CASES = [
    case(
        1,
        [CATALOGUE],
        ["[DOM] 'Our teas' heading is visible", "[DOM] 'In stock only' checkbox is shown"],
        Title="Catalogue lists teas",
    ),
    case(
        2,
        [CATALOGUE, "[ACT] type 'rooibos' in the search field and press Enter", "[WAIT] wait for the results"],
        ["[DOM] 'No teas match your search' message is displayed {HYPOTHESIS}", "[DOM] 'Assam' is not visible {SPEC}"],
    ),
    case(
        3,
        [CATALOGUE, "[ACT] Select 'Price' from the 'Sort by' dropdown", "[ACT] Click 'Details' next to 'Sencha'"],
        ["[DOM] The dialog shows 'Brewing advice'", "[DOM] 'Close' button is enabled"],
    ),
    case(
        4,
        [BASKET],
        ["[DOM] 'Request quote' button is visible", "[DOM] 'Place order' button is disabled"],
        Title="Basket offers a quote",
    ),
    case(
        5,
        [BASKET],
        ["[DOM] 'Coupon code' field is visible {HYPOTHESIS}", "[DOM] 'Apply coupon' button is visible {DOC}"],
        Title="Basket takes a coupon",
    ),
    case(6, [BASKET], ["[DOM] 'Share basket' button is visible", "[NAV] URL contains /cart"], Title="Basket is shared"),
    case(
        7,
        [ORDERS],
        ["[DOM] 'Return' button is visible", "[DOM] 'Order history' heading is visible"],
        Title="Orders can be returned",
        Preconditions="User is logged in as {{BUYER_EMAIL}}",
    ),
    case(
        8,
        ["[NAV] Go to {{FRONT_URL}}/#/login", "[ACT] Log in with valid credentials"],
        ["[DOM] 'Orders of {{name}}' heading is visible", "[DOM] 'Export orders' button is visible"],
        Title="Orders are exported",
        Test_Data="name=Ann; password={{USER_PASSWORD}}",
    ),
    case(
        9,
        [CATALOGUE, "[ACT] Click 'Add to basket' in the 'Assam' row", "[WAIT] the toast"],
        ["[TOAST] 'Added to your basket' appears", "[CONSOLE] No JS errors"],
    ),
]


def test_an_interactive_fix_offers_what_the_site_alone_shows(tmp_path):
    edits = [(TEXTS, '"Return"', '"Request return"'), ("web/views/cart.js", "<button disabled>", "<button>")]
    with serving(edited_copy("source", tmp_path / "live", *edits)) as shop:
        outcome = review(tmp_path, shop.env, CASES[1:7], "--verify", "--fix", typed="y\n" * 20)
    cells = outcome.cells()
    assert cells["T-002"]["Assertions"].count("{OBSERVED}") == 2
    assert "'Place order' button is enabled" in cells["T-004"]["Assertions"]
    assert "'Request return' button" in cells["T-007"]["Assertions"]


def test_writes_happen_only_where_the_config_allows_them(shop, tmp_path):
    outcome = review(tmp_path, shop.env, CASES[8:], "--verify", live={"allow-writes": [shop.url]})
    assert shop.cart == ["1"]
    assert {"flow", "'Added to your basket' appears"} <= set(outcome.checks("T-009", "VERIFIED"))


RESULT = (
    "<h1>Result</h1><p role=alert>Your order could not be saved</p><p>Come back later today.</p><a href=/more>More</a>"
)


def test_a_page_that_says_the_opposite_is_a_finding_and_only_a_seen_wording_has_a_source(shop, tmp_path):
    shop.extra = {"/": RESULT}
    assertions = [
        ["[DOM] Message 'be saved' is displayed"],
        ["[DOM] Message 'Come back later today' is displayed"],
        ["[DOM] 'Result' heading is visible", "[STATE] The order is kept for a week"],
    ]
    cases = [case(number, ["[NAV] {{FRONT_URL}}/"], lines) for number, lines in enumerate(assertions, 1)]
    outcome = review(tmp_path, shop.env, cases, "--verify")
    assert outcome.found == {("T-001", "ENV-008")}
    assert [each["case"] for each in outcome.data["findings"] if each["rule"] == "GRD-002"] == ["T-001"]
    assert [each["assertion"] for each in outcome.live["assertions"]] == [line for each in assertions for line in each]
    assert [each["result"] for each in outcome.live["assertions"]] == ["CHANGED", "VERIFIED", "VERIFIED", "UNCHECKED"]
    assert [each["status"] for each in outcome.live["cases"]] == ["CHANGED", "VERIFIED", "PARTIAL"]


def test_a_suite_in_a_teams_own_columns_is_checked_step_by_step(shop, tmp_path):
    shop.extra = {"/": RESULT, "/more": "<h1>Details</h1>"}
    rows = [
        "ID,Title,Step,Expected result",
        "A-1,Read on,Open {{FRONT_URL}}/,The Result heading is shown",
        ",,Click More,The Details heading is shown",
        ",,Go back,The Details heading is shown",
        "A-2,Open the basket,Go to {{FRONT_URL}}/gone,'Basket' heading is visible",
    ]
    builders.write(tmp_path, {SUITE: "\n".join(rows)})
    outcome = review(tmp_path, shop.env, [], "--verify")
    assert [each["result"] for each in outcome.live["assertions"]] == ["VERIFIED", "VERIFIED", "CHANGED", "UNCHECKED"]
    assert ("A-2", "ENV-001") in outcome.found


def test_steps_may_speak_of_credentials_and_pages_without_spelling_them_out(shop, tmp_path):
    start = ["Open the home page", "Go to the login page"]
    cases = [
        case(1, [*start, "Enter valid credentials", "Submit the form"], ["'My orders' link is visible"]),
        case(
            2, [*start, "Enter a valid email and a wrong password", "Press Enter"], ["The user stays on the login page"]
        ),
    ]
    outcome = review(tmp_path, shop.env, cases, "--verify")
    assert [each["result"] for each in outcome.live["assertions"]] == ["VERIFIED", "VERIFIED"], outcome.live[
        "assertions"
    ][0]["notes"]


def test_a_run_that_checks_nothing_fails_and_says_why(shop, tmp_path):
    cases = [case(1, ["[NAV] {{FRONT_URL}}/"], ["[DOM] 'Orders' is visible"], Preconditions="Admin is logged in")]
    outcome = review(tmp_path, shop.env, cases, "--verify", "--fail-on", "never")
    assert outcome.data["failed"] and outcome.data["verdict"] == "NEEDS FIXES"
    assert outcome.live["failure"].startswith("no credentials for ADMIN")


def test_cases_that_write_run_in_the_order_of_the_file(shop, tmp_path):
    notes = []

    def board(handler):
        notes.extend([handler.body] * (handler.command == "POST"))
        handler.reply(
            200,
            f"<p>{len(notes)} notes</p><form method=post><input name=Note aria-label=Note><button>Add</button></form>",
            "text/html",
        )

    shop.extra = {"/a": board, "/b": board}
    cases = [
        case(1, ["Open {{FRONT_URL}}/b"], ["'0 notes' is shown"]),
        case(2, ["Open {{FRONT_URL}}/b", "Type hi in Note", "Click Add"], ["'1 notes' is shown"]),
        case(3, ["Open {{FRONT_URL}}/a"], ["'1 notes' is shown"]),
    ]
    outcome = review(tmp_path, shop.env, cases, "--verify", live={"allow-writes": [shop.url]})
    assert {each["status"] for each in outcome.live["cases"]} == {"VERIFIED"}
