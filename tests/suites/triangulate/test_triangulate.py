"""Verdicts on the shop, as its site, source and documentation change."""

import pytest

from tests.suites.builders import write
from tests.suites.live.helpers import SUITE, case, review
from tests.suites.live.shop.site import HERE, edited_copy, serving
from tests.suites.live.test_verify import CASES, TEXTS

pytestmark = pytest.mark.usefixtures("chromium")


def triangulate(tmp_path, deployed=(), source=None, docs=(), flags=("--fix", "--ci"), **options):
    live = edited_copy("source", tmp_path / "live", *deployed)
    code = edited_copy("source", tmp_path / "shop", *(deployed if source is None else source))
    manual = edited_copy("docs", tmp_path / "docs", *docs)
    with serving(live) as shop:
        arguments = ("--triangulate", "--source", code, "--docs", manual, *flags)
        return review(tmp_path / "suites", shop.env, CASES, *arguments, **options), shop


def test_the_unchanged_shop_is_confirmed_through_its_translation_keys(tmp_path):
    outcome, shop = triangulate(tmp_path)
    assert outcome.found == set()
    assert shop.cart == [] and "POST /analytics" not in shop.requests
    unchecked = {check["case"] for check in outcome.live["checks"] if check["result"] == "UNCHECKED"}
    assert unchecked == {"T-009"}
    for confirmed in ("T-001", "T-004", "T-005", "T-006", "T-007"):
        assert outcome.verdicts(confirmed) == ["CONFIRMED", "CONFIRMED"]
    source = outcome.judged("T-004")[0]["evidence"]["source"]
    assert source == "shop/web/views/cart.js:9 (key cart.requestQuote at shop/web/locales/en.json:21)"
    assert outcome.judged("T-006")[1]["evidence"]["docs"] == "N/A — implementation detail: routing"

    cells = outcome.cells()
    assert cells["T-005"]["Assertions"].startswith("[DOM] 'Coupon code' field is visible {OBSERVED}")
    assert "{HYPOTHESIS}" in cells["T-002"]["Assertions"], "live evidence alone is only proposed"


def test_every_kind_of_change_gets_its_verdict(tmp_path):
    everywhere = [
        (TEXTS, '"Request quote"', '"Ask for a price"'),
        (TEXTS, '"Orders of {name}"', '"All orders of {name}"'),
        ("web/views/cart.js", '<button>${t("cart.share")}</button>', ""),
        ("web/views/orders.js", '<button>${t("orders.return")}</button>', ""),
    ]
    not_deployed = [(TEXTS, '"Apply coupon"', '"Redeem coupon"')]
    not_merged = [(TEXTS, '"Our teas"', '"Our finest teas"')]
    docs = [
        ("shopping.md", "Request quote", "Ask for a price"),
        ("shopping.md", "**Share basket** copies a link.", "The **Share basket** button has been removed."),
        ("shopping.md", "has your orders", "has your orders, under **All orders of Ann**"),
    ]
    outcome, _ = triangulate(tmp_path, everywhere + not_merged, everywhere + not_deployed, docs)
    assert outcome.verdicts("T-001") == ["CONTRADICTORY", "CONFIRMED"]
    assert outcome.verdicts("T-004") == ["DRIFT", "CONFIRMED"]
    assert outcome.verdicts("T-005") == ["CONFIRMED", "CONTRADICTORY"]
    assert outcome.verdicts("T-006") == ["RETIRE", "CONFIRMED"]
    assert outcome.verdicts("T-007") == ["CONTRADICTORY", "CONFIRMED"]
    assert outcome.verdicts("T-008") == ["DRIFT", "CONFIRMED"]
    ahead = next(each for each in outcome.data["findings"] if (each["case"], each["rule"]) == ("T-005", "TRI-004"))
    assert "after the next deploy" in ahead["fix"]

    cells = outcome.cells()
    assert cells["T-004"]["Assertions"].startswith("[DOM] 'Ask for a price' button is visible\n")
    assert {name for name, each in cells.items() if "Audited" in each["References"]} == {"T-004"}
    assert "T-004" not in {name for name, _ in outcome.found}, "what was rewritten no longer fails"
    (offer,) = [each for each in outcome.data["fixes"] if (each["case"], each["rule"]) == ("T-008", "TRI-002")]
    assert offer["status"] == "proposed" and "only their likeness" in offer["reason"]
    assert "'All orders of {{name}}' heading" in str(offer)


def test_documentation_may_be_a_site(shop, stranger, tmp_path):
    stranger.extra = {
        "/help/": "<h1>Help</h1><a href='basket'>Basket</a> <a href='/private'>Staff</a>",
        "/help/basket": "<h1>Basket</h1><p>Click <b>Request quote</b> for a price.</p>",
    }
    flags = ("--triangulate", "--source", HERE / "source", "--docs", f"{stranger.url}/help/")
    outcome = review(tmp_path, shop.env, CASES[3:4], *flags)
    assert outcome.verdicts("T-004") == ["CONFIRMED", "CONFIRMED"]
    assert outcome.judged("T-004")[0]["evidence"]["docs"].startswith("basket §Basket: Click “Request quote”")
    assert stranger.requests == ["GET /help/", "GET /help/basket"]


def test_an_address_needs_no_documentation_but_a_message_and_a_named_page_do(shop, tmp_path):
    search = ["[NAV] {{FRONT_URL}}/#/catalog", "[ACT] type 'rooibos' in the search field and press Enter"]
    cases = [
        case(1, search, ["[NAV] URL contains /catalog", "[DOM] Message 'No teas match your search' is shown"]),
        case(2, ["[NAV] {{FRONT_URL}}/#/login"], ["[NAV] User is on the login page", "[NAV] User is on the cart page"]),
    ]
    flags = ("--triangulate", "--source", HERE / "source", "--docs")
    outcome = review(tmp_path / "suites", shop.env, cases, *flags, write(tmp_path / "docs", {"guide.md": "# Delivery"}))
    assert [outcome.verdicts("T-001"), outcome.verdicts("T-002")] == [["CONFIRMED", "UNGROUNDED"], ["UNGROUNDED"] * 2]
    assert outcome.judged("T-001")[0]["evidence"]["docs"] == "N/A — implementation detail: routing"


def test_a_suite_in_a_team_s_own_columns_is_judged_and_rewritten_without_a_stamp(tmp_path):
    rows = "ID,Title,Steps,Expected Result\nT-1,Quote for the basket,Open {{FRONT_URL}}/#/cart,'%s' button is visible\n"
    root = write(tmp_path / "suites", {SUITE: rows % "Request quote"})
    live = edited_copy("source", tmp_path / "shop", (TEXTS, '"Request quote"', '"Ask for a price"'))
    docs = edited_copy("docs", tmp_path / "docs", ("shopping.md", "Request quote", "Ask for a price"))
    with serving(live) as shop:
        outcome = review(root, shop.env, [], "--triangulate", "--source", live, "--docs", docs, "--fix", "--ci")
    assert outcome.verdicts("T-1") == ["DRIFT"]
    assert (root / SUITE).read_text() == rows % "Ask for a price"
