"""A second site, built unlike Django's admin: rendered in the browser, from translation keys and a GraphQL API."""

import pytest

from tests.suites.live.helpers import case, review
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
    assert {"flow", "'Added to your basket'"} <= set(outcome.checks("T-009", "VERIFIED"))
